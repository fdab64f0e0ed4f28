import { deriveKey, newToken, sha256 } from "@/lib/platform/crypto";
import { AGENT_KEY_PREFIX } from "./directory";

export function newKey() {
  const key = newToken(AGENT_KEY_PREFIX);
  return { key, columns: { keyHash: sha256(key), keyHint: key.slice(-4) } };
}

export const callbackSecretOf = (slug: string) => `whsec_${deriveKey(`callbacks of ${slug}`).toString("base64")}`;
