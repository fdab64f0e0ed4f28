import { Secret, TOTP } from "otpauth";
import { offeredSecret, proofInput } from "@/lib/contracts/two-step";
import { MINUTE } from "@/lib/platform/clock";
import { runtime } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { afterProof } from "./prove-person";
import { ticketFor } from "./two-step";

const LIFE = 15 * MINUTE;

export const offerSecret = verb({
  does: "set up two-step sign-in",
  right: "own_account",
  input: proofInput,
  output: offeredSecret,
  run: (actor, proof) =>
    afterProof(actor, proof, async (tx, person) => {
      // The host tells two Allstops apart in one app. A colon would end the issuer's name.
      const issuer = `Allstop ${new URL(runtime().config.url).hostname.replaceAll(":", "-")}`;
      const totp = new TOTP({ issuer, label: person.email, secret: new Secret({ size: 20 }) });
      const secret = totp.secret.base32;
      return { secret, uri: totp.toString(), ticket: ticketFor(person, secret, tx.now + LIFE) };
    }),
});
