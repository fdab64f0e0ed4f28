import { createHmac } from "node:crypto";
import { Secret } from "otpauth";
import { PASSWORD } from "./client";

/** What an authenticator app shows at a time. From RFC 4226, so that the server's library does not check itself. */
export function codeAt(secret, ms) {
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(ms / 30_000)));
  const mac = createHmac("sha1", Secret.fromBase32(secret).bytes).update(counter).digest();
  return String((mac.readUInt32BE(mac[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

/** Turns two-step sign-in on for an API client's person. `now` is the server's clock. */
export async function setUpTwoStep(person, now = Date.now, proof = {}) {
  const { secret, ticket } = await person.post("/v1/two-step/start", { password: PASSWORD, ...proof });
  const { recovery_codes } = await person.post("/v1/two-step/confirm", { ticket, code: codeAt(secret, now()) });
  return { secret, recovery: recovery_codes };
}
