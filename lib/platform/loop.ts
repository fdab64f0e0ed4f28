import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { Watch, type Watchable } from "./change-feed";
import { MINUTE, now, SECOND } from "./clock";
import { log } from "./log";

export interface Loop {
  stop(): Promise<void>;
}

/**
 * Background work. `step` runs now, on each change of a topic, at the time that it returns, and once a minute
 * in any case. After a failure it runs again in a second. `finish` runs once, after the last step.
 */
export function startLoop(
  name: string,
  topics: Watchable[],
  step: () => Promise<number | null | undefined>,
  finish?: () => Promise<unknown>,
): Loop {
  // "clock" is never published, but being among the watchers lets a loop be woken with everyone else.
  const watch = new Watch([...topics, "clock"]);
  let isStopped = false;

  async function run(): Promise<void> {
    while (!isStopped) {
      try {
        const next = (await step()) ?? Number.POSITIVE_INFINITY;
        await watch.wait(Math.max(0, Math.min(next - now(), MINUTE)));
        // The long polls that the same change woke are answered first.
        await nextTurn();
      } catch (err) {
        log.error({ err }, `${name} failed`);
        await sleep(SECOND);
      }
    }
    watch.close();
    await finish?.().catch((err) => log.error({ err }, `${name} could not finish`));
  }

  const running = run();
  return {
    stop() {
      isStopped = true;
      watch.wake();
      return running;
    },
  };
}
