import type { ErrorBody } from "@/lib/contracts/fields";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

const UNANSWERED = "Allstop did not answer, so this is not confirmed. Check your connection and try again.";
/** The server words this for agents, as "treat this as a pause". A person must not take it for one. */
const UNSAVED = "Allstop cannot use its database, so this is not confirmed. Try again.";

/** `body` is absent when Allstop itself did not answer: no network, or a proxy's error page. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly body?: ErrorBody,
  ) {
    super(body?.code === "database_unavailable" ? UNSAVED : (body?.message ?? UNANSWERED));
  }
}

/** Calls the API as the signed-in person. Resolves only when the server has confirmed. */
export async function api<Answer = unknown>(
  method: Method,
  path: string,
  body?: unknown,
  options?: Pick<RequestInit, "signal" | "headers">,
): Promise<Answer> {
  const response = await fetch(path, {
    method,
    body: JSON.stringify(body),
    cache: "no-store",
    signal: options?.signal ?? AbortSignal.timeout(30_000),
    headers: { "content-type": "application/json", ...options?.headers },
  }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw new ApiError(response?.status ?? 0, answer?.code ? answer : undefined);
}
