import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import pLimit from "p-limit";
import { processState } from "@/lib/platform/process-state";
import { Refusal } from "@/lib/platform/refusal";
import { throttle } from "./throttle";

const COST = { N: 2 ** 14, r: 8, p: 5 };
const MOST_WAITING = 50;

const derive = promisify<string, string, number, typeof COST, Buffer>(scrypt);

// One at a time, so that a flood of sign-ins leaves the processor and the thread pool to everything else.
const inTurn = processState("password-hashing", () => pLimit(1));

function stretch(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  if (inTurn.pendingCount >= MOST_WAITING) {
    throw new Refusal(429, "busy", "Many people are signing in. Try again in a few seconds.", { retry_after: 5 });
  }
  // Keyboards differ in how they compose accents, and a phone's adds a space after a suggested word.
  return inTurn(() => derive(password.normalize("NFKC").trim(), salt, 32, cost));
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("hex");
  return ["scrypt", COST.N, COST.r, COST.p, salt, (await stretch(password, salt, COST)).toString("hex")].join(":");
}

/** With no stored hash it takes as long, so that timing does not tell who has an account. */
export async function isPassword(password: string, stored: string | undefined): Promise<boolean> {
  if (!stored) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = "", hash = ""] = stored.split(":");
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  return timingSafeEqual(await stretch(password, salt, cost), Buffer.from(hash, "hex"));
}

export const passwordChanged = () =>
  new Refusal(409, "changed", "The password was changed a moment ago by another request.");

// By account, not by address: behind a tunnel everyone has the same address, and a guesser can have many.
export const passwordGuesses = throttle(
  "password",
  { attempts: 10, seconds: 900 },
  ", or use a pairing code from a device that is signed in",
);
