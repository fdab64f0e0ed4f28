// Codes that a person reads off one screen, or off paper, and types into another.
import { randomInt } from "node:crypto";
import { sign } from "@/lib/platform/crypto";

/** Crockford's base 32, which has no letter that looks like a digit. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

const randomGroup = () => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");

/** Twenty bits to a group. */
export const randomCode = (groups: number) => Array.from({ length: groups }, randomGroup).join("-");

/** The same however the code is typed. */
export const plainCode = (typed: string) =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^0-9A-Z]/g, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");

/** Keyed, because forty bits are too few for a plain hash. */
export const codeHashOf = (typed: string) => sign("pairing", plainCode(typed));
