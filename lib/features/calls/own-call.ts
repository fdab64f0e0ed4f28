// What an agent says about its own call is accepted under a hold.
import type { AgentActor } from "@/lib/contracts/actor";
import { toSeconds } from "@/lib/contracts/fields";
import { Refusal } from "@/lib/platform/refusal";
import { type Tx, write } from "@/lib/platform/writer";
import { type Call, ownCall, STATUS_OF, statusForAgent } from "./call";
import type { Change } from "./change";
import { Ledger } from "./ledger";

export const changeOwnCall = (
  actor: AgentActor,
  id: string,
  changeFor: (call: Call, tx: Tx) => Promise<Change | undefined>,
) =>
  write(async (tx) => {
    const ledger = await Ledger.open(tx, [id]);
    const before = ownCall(actor, ledger.byId(id));
    const change = await changeFor(before, tx);
    const call = change ? ledger.change(before, change) : before;
    await ledger.save();
    return { id, status: STATUS_OF[call.state], updated_at: toSeconds(call.updatedAt) };
  });

export const notNow = (call: Call, code: string, message: string) =>
  new Refusal(409, code, message, { current_status: statusForAgent(call) });
