import { rotateKey } from "@/lib/features/agents/rotate-key";
import { revokeKey } from "@/lib/features/switch/revoke-key";
import { route } from "@/lib/http/route";

export const POST = route(rotateKey, { status: 201 });
export const DELETE = route(revokeKey);
