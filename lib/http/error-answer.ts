import { STATUS_CODES } from "node:http";
import { log } from "@/lib/platform/log";
import { databaseUnavailable, isRefusal, Refusal } from "@/lib/platform/refusal";
import { jsonAnswer, type Outgoing } from "./exchange";

const DATABASE_ERROR = /^(PrismaClient|DriverAdapterError|SqliteError)/;

// A lost connection comes as the driver's plain Error, on which Prisma stamps its version.
const isFromDatabase = (err: Error) =>
  (DATABASE_ERROR.test(err.name) || "clientVersion" in err) && err.name !== "PrismaClientValidationError";

/** What to tell a caller about any error. Those that are not refusals are logged, and their text stays here. */
export function refusalFor(err: unknown): Refusal {
  if (isRefusal(err)) return err;
  log.error({ err }, "a request failed");
  if (err instanceof Error && isFromDatabase(err)) return databaseUnavailable();
  return new Refusal(500, "internal_error", "Allstop failed. Treat this as a no; the server's log has the cause.");
}

export function errorAnswer(error: unknown): Outgoing {
  const { status, code, message, fields } = refusalFor(error);
  const answer = jsonAnswer(status, { error: STATUS_CODES[status], code, message, ...fields });
  const headers = { ...answer.headers };
  if (fields.retry_after) headers["retry-after"] = String(fields.retry_after);
  if (status === 401) headers["www-authenticate"] = "Bearer";
  return { ...answer, headers };
}
