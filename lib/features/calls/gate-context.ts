import type { Untrusted } from "@/lib/contracts/calls";
import type { Json } from "@/lib/contracts/fields";
import type { Tx } from "@/lib/platform/writer";
import { type Directory, directory } from "../agents/directory";
import { controlBoard } from "../controls/control-board";
import { type Judgement, judge } from "../rules/judge";
import { rulebook } from "../rules/rulebook";
import type { ActiveHold } from "../switch/holds";
import { Ledger } from "./ledger";

/** What the gate knows inside a transaction. All of it was read there, so none of it can be older than a pause. */
export interface GateContext {
  tx: Tx;
  ledger: Ledger;
  agents: Directory;
  /** The strongest hold that covers an agent. */
  holdOn(agent: string): ActiveHold | undefined;
  judge(agent: string, tool: string, payload: Json | undefined, sources?: Untrusted[]): Judgement;
}

export async function openGate(tx: Tx, ids: string[], handles?: string[]): Promise<GateContext> {
  const ledger = await Ledger.open(tx, ids, handles);
  const [agents, rules, controls] = [await directory.read(tx), await rulebook.read(tx), await controlBoard.read(tx)];
  return {
    tx,
    ledger,
    agents,
    holdOn: (agent) => ledger.holds.covering(agents.named(agent))[0],
    judge: (agent, tool, payload, sources = []) =>
      judge(rules.matching(agent, tool, tx.now), payload, sources, controls.valuesFor(agent)),
  };
}
