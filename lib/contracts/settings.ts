import { z } from "zod";
import { email, httpUrl, numeric, typedText } from "./fields";

const PRIVATE_HOST = /^[^.]+$|^[\d.]+$|\.(localhost|local|invalid|internal|test|lan)$/;

/** Apple's push service refuses every message whose contact is not on a public domain. */
export function isPublicContact(contact: string): boolean {
  if (contact.startsWith("mailto:")) {
    return email.safeParse(contact.slice("mailto:".length)).success && !PRIVATE_HOST.test(contact.split("@")[1] ?? "");
  }
  return contact.startsWith("https://") && URL.canParse(contact) && !PRIVATE_HOST.test(new URL(contact).hostname);
}

const pushContact = z
  .string()
  .trim()
  .toLowerCase()
  .max(300)
  .overwrite((value) => (/^[^:]+@/.test(value) ? `mailto:${value}` : value))
  .refine(
    (value) => value === "" || isPublicContact(value),
    "must be an email or https address on a public domain, or Apple refuses every push",
  );

const origin = httpUrl.overwrite((value) => (URL.canParse(value) ? new URL(value).origin : value));

const wholeNumberUpTo = (most: number) => {
  const rule = `must be a whole number from 1 to ${most}`;
  return numeric(z.number(rule).int(rule).min(1, rule).max(most, rule));
};

export const settings = z.object({
  callback_origins: z.array(origin).max(100).meta({ description: "Where agents may have callbacks sent." }),
  hold_message: typedText(1000).meta({ description: "What an agent under a hold tells its user." }),
  push_contact: pushContact.meta({ description: "Whom push services may contact. Empty: chosen by Allstop." }),
  retention_days: wholeNumberUpTo(3650).meta({
    description: "How long conversation turns, and calls that no person touched, are kept.",
  }),
  retention_megabytes: wholeNumberUpTo(1_000_000).meta({ description: "How much room they may take together." }),
});
export type Settings = z.output<typeof settings>;

export const DEFAULT_SETTINGS: Settings = {
  callback_origins: [],
  hold_message: "Our assistant is unavailable right now. Your message has been passed to our team.",
  push_contact: "",
  retention_days: 30,
  retention_megabytes: 1000,
};

export const settingsChange = settings.partial().strict();
