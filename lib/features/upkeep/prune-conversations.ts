// Turns go first. Their conversation stays behind for a while, so that the gate still knows what it has lost.
import { type Db, type Prisma, type Row, scanner } from "@/lib/platform/runtime";
import { dropTurns } from "../handoffs/keep-turns";
import { batchesOf, PAGE, pagesOf, type Store, type Sweep } from "./sweep";

/** What a turn takes beyond its content. */
const ROW_BYTES = 200;
/** Each conversation costs a few statements. */
const TO_A_COMMIT = 10;

type Totals = Pick<Row.Conversation, "size" | "turns" | "dropped">;
type Listed = Omit<Row.Conversation, "trouble" | "lostSources">;

const bytesOf = ({ size, turns, dropped }: Totals) => size + (turns - dropped) * ROW_BYTES;

async function awaitingAPerson(db: Db, conversations: Listed[]): Promise<Set<string>> {
  const open = await db.handoff.findMany({
    where: {
      agent: conversations[0]?.agent,
      sessionId: { in: conversations.map(({ sessionId }) => sessionId) },
      status: { not: "closed" },
    },
    select: { sessionId: true },
  });
  return new Set(open.map(({ sessionId }) => sessionId));
}

/** One agent's conversations, the latest first. */
const conversationPages = (sweep: Sweep, agent: string) =>
  pagesOf<Listed>(sweep, (last) =>
    scanner().conversation.findMany({
      where: {
        agent,
        updatedAt: { lte: last?.updatedAt },
        NOT: last && { updatedAt: last.updatedAt, sessionId: { gte: last.sessionId } },
      },
      orderBy: [{ updatedAt: "desc" }, { sessionId: "desc" }],
      omit: { trouble: true, lostSources: true },
      take: PAGE,
    }),
  );

async function dropTurnsBefore(db: Db, { agent, sessionId }: Listed, moment: number): Promise<void> {
  const where = { agent, sessionId };
  const conversation = await db.conversation.findFirst({ where });
  if (!conversation) return;
  await dropTurns(db, conversation, ({ at }) => at < moment);
  await db.conversation.updateMany({ where, data: conversation });
}

async function forget(db: Db, { agent, sessionId, updatedAt }: Listed): Promise<void> {
  const where = { agent, sessionId };
  if ((await db.conversation.deleteMany({ where: { ...where, updatedAt } })).count === 0) return;
  await db.turn.deleteMany({ where });
  await db.handoff.deleteMany({ where });
}

async function pruneOldOf(sweep: Sweep, agent: string): Promise<void> {
  const { oldBefore, guardsBefore } = sweep;
  for await (const page of conversationPages(sweep, agent)) {
    const old = await scanner().turn.groupBy({
      by: ["sessionId"],
      where: { agent, sessionId: { in: page.map(({ sessionId }) => sessionId) }, at: { lt: oldBefore } },
    });
    const hasOldTurns = new Set(old.map(({ sessionId }) => sessionId));
    const isOver = ({ updatedAt, turns, dropped }: Listed) =>
      updatedAt < guardsBefore && (updatedAt < oldBefore || turns === dropped);
    const spared = await awaitingAPerson(scanner(), page);
    const due = page.filter((each) => !spared.has(each.sessionId) && (hasOldTurns.has(each.sessionId) || isOver(each)));

    for (const batch of batchesOf(due, TO_A_COMMIT)) {
      await sweep.write(async ({ db }) => {
        const reopened = await awaitingAPerson(db, batch);
        for (const each of batch.filter(({ sessionId }) => !reopened.has(sessionId))) {
          await (isOver(each) ? forget(db, each) : dropTurnsBefore(db, each, oldBefore));
        }
      });
    }
  }
}

export async function pruneOldConversations(sweep: Sweep, agents: string[]): Promise<void> {
  for (const agent of agents) await pruneOldOf(sweep, agent);
}

/** Those that wait for a person are the first to get room. */
async function keepNewest(sweep: Sweep, agent: string, bytes: number): Promise<void> {
  let room = bytes;
  for (const isAwaited of [true, false]) {
    for await (const page of conversationPages(sweep, agent)) {
      const awaited = await awaitingAPerson(scanner(), page);
      const tooMany = page.filter((each) => {
        if (awaited.has(each.sessionId) !== isAwaited || each.turns === each.dropped) return false;
        room -= bytesOf(each);
        return room < 0;
      });
      for (const batch of batchesOf(tooMany, TO_A_COMMIT)) {
        await sweep.write(async ({ db }) => {
          for (const each of batch) await dropTurnsBefore(db, each, each.updatedAt + 1);
        });
      }
    }
  }
}

export async function bytesOfConversations(where: Prisma.ConversationWhereInput): Promise<number> {
  const { _sum } = await scanner().conversation.aggregate({ where, _sum: { size: true, turns: true, dropped: true } });
  return bytesOf({ size: _sum.size ?? 0, turns: _sum.turns ?? 0, dropped: _sum.dropped ?? 0 });
}

export async function conversationStores(sweep: Sweep, agents: string[]): Promise<Store[]> {
  const stores: Store[] = [];
  for (const agent of agents) {
    stores.push({
      bytes: await bytesOfConversations({ agent }),
      keepNewest: (bytes) => keepNewest(sweep, agent, bytes),
    });
  }
  return stores;
}
