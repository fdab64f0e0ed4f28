import { nothing, toSeconds } from "@/lib/contracts/fields";
import { pairingCode } from "@/lib/contracts/people";
import { MINUTE } from "@/lib/platform/clock";
import { linkTo } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { verb } from "../verb";
import { codeHashOf, randomCode } from "./typed-codes";

const LIFE = 2 * MINUTE;

export const createPairingCode = verb({
  does: "pair a device",
  right: "own_account",
  input: nothing,
  output: pairingCode,
  run: ({ credentialId }) =>
    write(async (tx) => {
      const code = randomCode(2);
      const data = { codeHash: codeHashOf(code), expiresAt: tx.now + LIFE };
      await tx.db.pairingCode.upsert({ where: { credentialId }, create: { credentialId, ...data }, update: data });
      return { code, url: linkTo(`/sign-in?code=${code}`), expires_at: toSeconds(data.expiresAt) };
    }),
});
