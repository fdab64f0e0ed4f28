import { evaluateOne } from "@/lib/http/ofrep";

export const POST = evaluateOne;
