// The only place where an outbox item is released. That is committed before a byte leaves, so one node alone sends it.
import { setTimeout as sleep } from "node:timers/promises";
import { publish } from "@/lib/platform/change-feed";
import { now, SECOND } from "@/lib/platform/clock";
import { log } from "@/lib/platform/log";
import { type Loop, startLoop } from "@/lib/platform/loop";
import { DEADLINE, sendOut } from "@/lib/platform/outbound";
import { reader, runtime, scanner } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { directory } from "../agents/directory";
import { type Call, UNDO, WITHOUT_SEARCH } from "../calls/call";
import { openGate } from "../calls/gate-context";
import { isHeldBack, release } from "../calls/release";
import { currentHolds } from "../switch/holds";
import { destinationOf, destinationsByName, headersOf, sendTime } from "./destination";
import { discardIfMisaddressed } from "./discard-items";
import { secretsInAddress } from "./hide-secrets";
import { QUEUED, SENDING, sendableOf } from "./item";
import { outcomeOf } from "./outcome";
import { recordOutcome } from "./record-outcome";

/** A send that has no outcome after this long never will: its node has died. */
const LEASE = 3 * DEADLINE;

/** Names the oldest queued item of one agent for one destination. */
type Head = Pick<Call, "tool" | "agent" | "code" | "decidedAt">;

/** The heads that no hold freezes, oldest first. */
async function freeHeads(): Promise<Head[]> {
  const { call } = scanner();
  const lines = await call.groupBy({
    by: ["tool", "agent", "code"],
    where: { ...QUEUED, code: { not: UNDO } },
    _min: { decidedAt: true },
  });
  // Each by itself, since a hold may freeze one undo and not the next.
  const undos = await call.findMany({
    where: { ...QUEUED, code: UNDO },
    select: { tool: true, agent: true, code: true, decidedAt: true },
  });
  const [agents, holds] = [await directory.read(), await currentHolds()];
  return [...lines.map(({ _min, ...line }) => ({ ...line, ..._min })), ...undos]
    .filter((head) => !isHeldBack(head, holds.covering(agents.named(head.agent))))
    .sort((a, b) => (a.decidedAt ?? 0) - (b.decidedAt ?? 0));
}

async function releaseHead(tx: Tx, head: Head) {
  const row = await tx.db.call.findFirst({
    where: { ...QUEUED, ...head },
    orderBy: { id: "asc" },
    select: { id: true },
  });
  // Another node may have begun on this destination since the heads were read.
  if (!row || (await tx.db.call.count({ where: { ...SENDING, tool: head.tool } }))) return undefined;
  const gate = await openGate(tx, [row.id]);
  const call = gate.ledger.byId(row.id) as Call;
  const destination = await tx.db.destination.findUnique({ where: { name: destinationOf(call) } });
  const mayGo = !discardIfMisaddressed(gate, call, destination) && destination && sendTime(call, destination) <= tx.now;
  const released = mayGo && (await release(gate, call));
  await gate.ledger.save();
  if (!released) return undefined;
  // Other nodes then watch for this one's death.
  tx.changed("outbox");
  return { call: released, headers: headersOf(destination), address: destination.url };
}

async function sendHead(head: Head): Promise<void> {
  const released = await write((tx) => releaseHead(tx, head));
  if (!released) return;
  const { call, headers, address } = released;
  const { method, body } = sendableOf(call);
  const result = await sendOut(call.targetUrl as string, {
    method,
    headers: {
      ...(body !== undefined && { "content-type": "application/json" }),
      ...headers,
      "idempotency-key": call.id,
    },
    body: body === undefined ? undefined : JSON.stringify(body),
    onNewConnection: true,
  });
  const outcome = outcomeOf(result, [...Object.values(headers), ...secretsInAddress(address)]);
  await write((tx) => recordOutcome(tx, call, outcome));
}

/** Marks what a dead process was sending. Returns when to look again, and the tools that are still being sent to. */
async function noticeAbandoned(deadBefore: number) {
  const sending = await reader().call.findMany({ where: SENDING, select: { id: true, tool: true, releasedAt: true } });
  const inUse: string[] = [];
  let next = Number.POSITIVE_INFINITY;
  for (const { id, tool, releasedAt } of sending) {
    if ((releasedAt ?? 0) >= deadBefore) {
      next = Math.min(next, (releasedAt ?? 0) + LEASE + 1);
      inUse.push(tool);
      continue;
    }
    await write(async (tx) => {
      const call = await tx.db.call.findFirst({ where: { ...SENDING, id, releasedAt }, omit: WITHOUT_SEARCH });
      const detail = "Allstop was interrupted while it was sending this.";
      if (call) await recordOutcome(tx, call as Call, { kind: "unknown", detail });
    });
  }
  return { next, inUse };
}

/** Sends to each destination one item at a time, so that a slow one delays no other. */
export function startSending(): Loop {
  const running = new Map<string, Promise<void>>();
  // A process that has the database to itself knows that no earlier one is still at work.
  const aloneSince = runtime().database.isShared ? 0 : now();

  function start(head: Head): void {
    const sending = sendHead(head)
      .catch((err) => {
        log.error({ err, tool: head.tool }, "could not send an outbox item");
        return sleep(SECOND);
      })
      .finally(() => {
        running.delete(head.tool);
        publish(["job:outbox"]);
      });
    running.set(head.tool, sending);
  }

  async function startDueSends(): Promise<number> {
    let { next, inUse } = await noticeAbandoned(Math.max(aloneSince, now() - LEASE));
    // Noted before the heads are read: a send that ends meanwhile may put an older item back in the queue.
    const busy = new Set([...running.keys(), ...inUse]);
    const heads = await freeHeads();
    const destinations = heads.length > 0 ? await destinationsByName(reader()) : undefined;
    for (const head of heads) {
      if (busy.has(head.tool)) continue;
      busy.add(head.tool);
      const destination = destinations?.get(destinationOf(head));
      const at = destination ? sendTime(head, destination) : 0;
      if (at <= now()) start(head);
      else next = Math.min(next, at);
    }
    return next;
  }

  return startLoop("sending the outbox", ["outbox", "job:outbox", "holds", "agents"], startDueSends, () =>
    Promise.all(running.values()),
  );
}
