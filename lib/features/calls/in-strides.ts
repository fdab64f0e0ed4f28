import { type Prisma, scanner } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { type GateContext, openGate } from "./gate-context";

/** So many to a commit, so that a pause gets its turn between them. */
export const STRIDE = 50;

/** Changes the calls that match. Returns the sum of what `change` returns. */
export async function inStrides(where: Prisma.CallWhereInput, change: (gate: GateContext) => number | Promise<number>) {
  const ids = (await scanner().call.findMany({ where, select: { id: true } })).map(({ id }) => id);
  let changed = 0;
  while (ids.length > 0) {
    changed += await write(async (tx) => {
      const gate = await openGate(tx, ids.splice(0, STRIDE));
      const count = await change(gate);
      await gate.ledger.save();
      return count;
    });
  }
  return changed;
}
