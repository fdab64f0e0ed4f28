import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { now, relativeTime, SECOND } from "@/lib/platform/clock";
import { processState } from "@/lib/platform/process-state";
import { Refusal } from "@/lib/platform/refusal";

/** Limits guessing. Only ways of signing in ask it, so it never stands between a signed-in person and Pause. */
export function throttle(name: string, limit: { attempts: number; seconds: number }, otherWay = "") {
  const limiter = processState(
    `throttle.${name}`,
    () => new RateLimiterMemory({ points: limit.attempts, duration: limit.seconds }),
  );
  return {
    /** Before the check, so that guesses sent at once all count. */
    spend: (key: string) =>
      limiter.consume(key).catch(({ msBeforeNext }: RateLimiterRes) => {
        const message = `Too many wrong attempts. Try again ${relativeTime(now() + msBeforeNext + SECOND)}${otherWay}.`;
        throw new Refusal(429, "throttled", message, { retry_after: Math.ceil(msBeforeNext / SECOND) });
      }),
    forgive: (key: string) => limiter.delete(key),
  };
}
