import { createPairingCode } from "@/lib/features/people/create-pairing-code";
import { route } from "@/lib/http/route";

export const POST = route(createPairingCode, { status: 201 });
