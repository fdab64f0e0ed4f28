import type { KeptTopic } from "./change-feed";
import { keptFor } from "./kept";
import { log } from "./log";
import { catchUp } from "./other-nodes";
import { databaseUnavailable } from "./refusal";
import { type Db, reader, runtime } from "./runtime";
import type { Tx } from "./writer";

interface Snapshot<Value> {
  /** What has been committed by now or, inside a transaction, what that transaction would read. */
  read(tx?: Tx): Promise<Value>;
  /** For a caller that has just awaited another snapshot's `read`. It saves a second trip to a shared database. */
  asCaughtUp(): Promise<Value>;
  /** What `read` would give, if that takes no waiting. */
  atHand(): Value | undefined;
}

/**
 * A small table kept in memory, never stale: it is dropped when a transaction says `tx.changed(topic)`, before
 * that transaction is acknowledged. `load` gets the last committed value, so that it can read only what is new.
 */
export function snapshot<Value>(
  topic: KeptTopic,
  name: string,
  load: (db: Db, previous?: Value) => Promise<Value>,
): Snapshot<Value> {
  const kept = keptFor(topic) as Map<string, Promise<Value>>;
  let previous: Value | undefined;
  let previousLoad: Promise<Value> | undefined;

  function committed(): Promise<Value> {
    const known = kept.get(name);
    if (known) return known;
    const loading: Promise<Value> = load(reader(), previous).then(
      (value) => {
        previous = value;
        previousLoad = loading;
        return value;
      },
      (err) => {
        forgetFailed();
        log.error({ err, topic }, "could not read the database");
        throw databaseUnavailable();
      },
    );
    const forgetFailed = (): unknown => kept.get(name) === loading && kept.delete(name);
    kept.set(name, loading);
    return loading;
  }

  return {
    asCaughtUp: committed,
    atHand: () => (kept.get(name) === previousLoad && !runtime().database.isShared ? previous : undefined),
    read(tx) {
      if (!tx) return runtime().database.isShared ? catchUp().then(committed) : committed();
      const uncommitted = tx.uncommitted(topic) as Map<string, Promise<Value>> | undefined;
      if (!uncommitted) return committed();
      const loading = uncommitted.get(name) ?? load(tx.db, previous);
      uncommitted.set(name, loading);
      return loading;
    },
  };
}
