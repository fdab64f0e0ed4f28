import type { Json } from "@/lib/contracts/fields";
import { LINK_LOCAL } from "@/lib/platform/link-local";
import { isSuccess, type OutboundResult } from "@/lib/platform/outbound";
import { withoutSecrets } from "./hide-secrets";

export interface Outcome {
  /** "missed": it surely was not taken, so it is safe to try again. */
  kind: "sent" | "failed" | "unknown" | "missed";
  detail: string;
  answer?: { status: number; body: Json; truncated?: true };
  retryInMs?: number;
}

export function outcomeOf(result: OutboundResult, secrets: string[]): Outcome {
  if (!result.answered) {
    const { failure, mayHaveArrived } = result;
    if (failure === LINK_LOCAL) return { kind: "failed", detail: "Not sent: its name leads to a link-local address." };
    return mayHaveArrived
      ? { kind: "unknown", detail: `It left, but no answer came (${failure}).` }
      : { kind: "missed", detail: `Could not connect (${failure}).` };
  }

  const { status, hasRetryAfter, retryAfterMs, isWhole } = result;
  // A bare 503 is also what a proxy says when the service behind it dies half-way through a request.
  if (status === 408 || status === 429 || (status === 503 && hasRetryAfter)) {
    return { kind: "missed", detail: `The destination answered ${status}: try later.`, retryInMs: retryAfterMs };
  }
  const answer = { status, body: withoutSecrets(result, secrets), truncated: !isWhole || undefined };
  if (status >= 502 && status <= 504) {
    return {
      kind: "unknown",
      detail: `The answer was ${status}, which leaves open whether it was carried out.`,
      answer,
    };
  }
  const note = status >= 300 && status < 400 ? " Redirects are not followed." : "";
  return { kind: isSuccess(result) ? "sent" : "failed", detail: `The destination answered ${status}.${note}`, answer };
}
