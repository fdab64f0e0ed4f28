import { listCalls } from "@/lib/features/calls/list-calls";
import { proposeCall } from "@/lib/features/calls/propose-call";
import { route } from "@/lib/http/route";

export const GET = route(listCalls);
export const POST = route(proposeCall, { status: ({ created }) => (created ? 201 : 200) });
