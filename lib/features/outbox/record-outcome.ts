import { SYSTEM } from "@/lib/contracts/actor";
import { APPROVAL_SECONDS } from "@/lib/contracts/calls";
import { DAY, MINUTE, SECOND } from "@/lib/platform/clock";
import { toStored } from "@/lib/platform/stored-json";
import type { Tx } from "@/lib/platform/writer";
import { alertDeciders } from "../alerts/alert";
import { record } from "../audit/record";
import type { Call } from "../calls/call";
import { Ledger } from "../calls/ledger";
import { auditDetail } from "../calls/release";
import { standing } from "../calls/standing";
import { destinationOf, NO_MISSES } from "./destination";
import { isAddressedTo, OUTCOME_UNKNOWN } from "./item";
import type { Outcome } from "./outcome";

const STATE_AFTER = { sent: "executed", failed: "failed", unknown: "released" } as const;

/** The whole destination waits, since what turned one item away would turn away the next, and their order is kept. */
async function paceDestination(tx: Tx, call: Call, { kind, detail, retryInMs = 0 }: Outcome): Promise<void> {
  const where = { name: destinationOf(call) };
  const destination = await tx.db.destination.findUnique({ where });
  if (!destination || !isAddressedTo(call, destination)) return;
  const { misses, retryAt } = destination;
  if (kind === "missed") {
    const wait = Math.max(Math.min(2 ** misses * SECOND, 2 * MINUTE), Math.min(retryInMs, DAY));
    const data = { misses: misses + 1, lastMiss: detail, retryAt: Math.max(retryAt, tx.now + wait) };
    await tx.db.destination.update({ where, data });
  } else if (misses > 0 && retryAt <= tx.now) {
    await tx.db.destination.update({ where, data: NO_MISSES });
  }
}

/** `sent` is the item as it was released. */
export async function recordOutcome(tx: Tx, sent: Call, outcome: Outcome): Promise<void> {
  const ledger = await Ledger.open(tx, [sent.id]);
  const call = ledger.byId(sent.id);
  // A node that stalled may report after a person has dealt with the item.
  if (call?.state !== "released" || call.releasedAt !== sent.releasedAt) return;
  const { kind, detail, answer } = outcome;

  if (kind === "missed") {
    const dueAt = (call.decidedAt ?? 0) + APPROVAL_SECONDS * SECOND;
    const queued: Call = { ...call, state: "approved", code: sent.code, releasedAt: null, dueAt };
    // A stop that came while it was on its way discards it now.
    ledger.change(standing(queued, ledger.holds, tx.now), {});
  } else {
    const resultPayload = toStored(answer);
    const [code, size] = [kind === "unknown" ? OUTCOME_UNKNOWN : sent.code, call.size + (resultPayload?.length ?? 0)];
    ledger.change(call, { state: STATE_AFTER[kind], code, size, resultDetail: detail, resultPayload });
  }
  if (kind === "unknown" && call.code !== OUTCOME_UNKNOWN) {
    record(tx, SYSTEM, "outbox.outcome_unknown", call.agent, { reason: detail, detail: auditDetail(call) });
    await alertDeciders(tx, {
      title: `Did it reach ${destinationOf(call)}?`,
      body: `${call.agent}: ${detail} It will not be sent again unless you say so.`,
      path: "/more/outbox?state=unknown",
      tag: `unknown ${call.tool}`,
    });
  }
  await ledger.save();
  // Other nodes may be waiting for their turn at this destination.
  tx.changed("outbox");
  await paceDestination(tx, call, outcome);
}
