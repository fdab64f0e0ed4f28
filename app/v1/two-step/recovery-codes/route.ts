import { renewRecoveryCodes } from "@/lib/features/people/renew-recovery-codes";
import { route } from "@/lib/http/route";

export const POST = route(renewRecoveryCodes);
