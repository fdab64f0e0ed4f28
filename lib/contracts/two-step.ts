import { z } from "zod";
import { optional, typedText } from "./fields";

/** `code` is needed once two-step sign-in is on: six digits from an authenticator app, or a recovery code. */
export const proofInput = z.object({ password: z.string().max(1000), code: optional(typedText(100)) });
export type Proof = z.output<typeof proofInput>;

export const offeredSecret = z.object({
  /** In base 32, for typing into an app. */
  secret: z.string(),
  /** The same as an otpauth address, for a QR code. */
  uri: z.string(),
  /** Goes back with the app's first code, within 15 minutes. */
  ticket: z.string(),
});
export type OfferedSecret = z.output<typeof offeredSecret>;

export const confirmSecretInput = z.object({ ticket: typedText(300), code: typedText(100) });

export const recoveryCodes = z.object({ recovery_codes: z.array(z.string()) });
export type RecoveryCodes = z.output<typeof recoveryCodes>;

export const requireTwoStepInput = z.object({ required: z.boolean() });

export const twoStepStatus = z.object({ on: z.boolean(), required: z.boolean(), recovery_codes_left: z.number() });
export type TwoStepStatus = z.output<typeof twoStepStatus>;
