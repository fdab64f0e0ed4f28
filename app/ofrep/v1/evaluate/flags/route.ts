import { evaluateAll } from "@/lib/http/ofrep";

export const POST = evaluateAll;
