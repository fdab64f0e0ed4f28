// What the steps of one round of pruning share.
import { DAY } from "@/lib/platform/clock";
import type { Tx } from "@/lib/platform/writer";

/**
 * Whatever the settings say, what keeps a thing from happening twice lasts this long: an idempotency key, a rule's
 * count, and the sources that a conversation has seen. No rule's limit has a longer window.
 */
export const GUARD_LIFE = 30 * DAY;

export interface Sweep {
  /** Records from before this are too old. */
  oldBefore: number;
  guardsBefore: number;
  /** One small commit. It throws once the round must not go on. */
  write(work: (tx: Tx) => Promise<unknown>): Promise<void>;
  signal: AbortSignal;
}

/** One agent's calls, or its conversations. */
export interface Store {
  bytes: number;
  /** Says what stays, not how much goes, so that two nodes pruning at once take no more than one would. */
  keepNewest(bytes: number): Promise<void>;
}

/** The most rows that one query hands to the main thread. */
export const PAGE = 500;

const BATCH = { rows: 100, size: 1_000_000 };

/** Groups rows into commits that are small in number and in size, since a pause waits for the one in progress. */
export function* batchesOf<Item extends { size?: number }>(rows: Item[], most = BATCH.rows): Generator<Item[]> {
  let [batch, size] = [[] as Item[], 0];
  for (const row of rows) {
    batch.push(row);
    size += row.size ?? 0;
    if (batch.length < most && size < BATCH.size) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Reads page after page, each from the last row of the one before. */
export async function* pagesOf<Item>(
  { signal }: Pick<Sweep, "signal">,
  read: (last: Item | undefined) => Promise<Item[]>,
): AsyncGenerator<Item[]> {
  let page: Item[] = [];
  do {
    signal.throwIfAborted();
    page = await read(page.at(-1));
    if (page.length > 0) yield page;
  } while (page.length === PAGE);
}

/** The most that any one store may keep so that all fit in `room`. A flood therefore costs only its own agent. */
export function fairShare(sizes: number[], room: number): number {
  let left = room;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = left / (sizes.length - index);
    if (size > share) return share;
    left -= size;
  }
  return Number.POSITIVE_INFINITY;
}
