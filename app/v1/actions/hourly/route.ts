import { readHourlyCalls } from "@/lib/features/calls/read-hourly-calls";
import { route } from "@/lib/http/route";

export const GET = route(readHourlyCalls);
