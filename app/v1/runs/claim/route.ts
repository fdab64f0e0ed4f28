import { claimRun } from "@/lib/features/runs/claim-run";
import { jsonAnswer, NO_STORE } from "@/lib/http/exchange";
import { route } from "@/lib/http/route";

export const POST = route(claimRun, {
  present: (claimed) => (claimed ? jsonAnswer(200, claimed) : { status: 204, headers: NO_STORE, body: "" }),
});
