import { createECDH } from "node:crypto";
import { LRUCache } from "lru-cache";
import { getVapidHeaders } from "web-push";
import { isPublicContact } from "@/lib/contracts/settings";
import { HOUR } from "@/lib/platform/clock";
import { deriveKey } from "@/lib/platform/crypto";
import { reader, runtime } from "@/lib/platform/runtime";
import { currentSettings } from "../settings/settings";

export function vapidKeys() {
  const privateKey = deriveKey("vapid");
  const pair = createECDH("prime256v1");
  pair.setPrivateKey(privateKey);
  return { publicKey: pair.getPublicKey("base64url"), privateKey: privateKey.toString("base64url") };
}

/** Whom a push service may contact: the setting, or else the public address, or else the first owner. */
export async function pushContact(): Promise<string> {
  const { push_contact } = await currentSettings.read();
  if (push_contact) return push_contact;
  if (isPublicContact(runtime().config.url)) return runtime().config.url;
  const owner = await reader().person.findFirstOrThrow({ where: { role: "owner" }, orderBy: { id: "asc" } });
  return `mailto:${owner.email}`;
}

// Each is good for twelve hours, and Apple asks for no more than one new one an hour.
const authorizations = new LRUCache<string, string>({ max: 100, ttl: 2 * HOUR });

export async function vapidAuthorization(endpoint: string): Promise<string> {
  const [audience, contact] = [new URL(endpoint).origin, await pushContact()];
  const key = `${audience} ${contact}`;
  const known = authorizations.get(key);
  if (known) return known;
  const { publicKey, privateKey } = vapidKeys();
  const { Authorization } = getVapidHeaders(audience, contact, publicKey, privateKey, "aes128gcm");
  authorizations.set(key, Authorization);
  return Authorization;
}
