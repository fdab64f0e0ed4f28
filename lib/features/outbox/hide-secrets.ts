// A destination may echo the request's headers or address, in an error or a debugging answer, and the agent reads that answer.
import { unescape as decodePercents } from "node:querystring";
import { isSafeNumber, parse } from "lossless-json";
import type { Json } from "@/lib/contracts/fields";

const HIDDEN = "[hidden]";

/** Anything shorter turns up in answers by chance, as the "2" of a version header would. */
const SHORTEST = 4;
const SHORTEST_PART = 8;
const SHORTEST_IN_ADDRESS = 16;
const MOST_LEVELS = 64;

/** Base64 spells a text in three ways, by where it starts. The letters at the edges depend on its neighbours. */
const inBase64 = (secret: string) =>
  [0, 1, 2].map((shift) =>
    Buffer.from(secret.slice(shift))
      .toString("base64")
      .replace(/.{0,3}=+$/, ""),
  );

/** Each value, and what may be echoed of it alone: the token after "Bearer", a cookie, the password in "Basic". */
function secretsIn(values: string[]): string[] {
  const logins = values.flatMap((value) => /^basic +(\S+)$/i.exec(value)?.[1] ?? []);
  const tokens = values.flatMap((value) => /^\w+ +(\S+)$/.exec(value)?.[1] ?? []);
  const plain = [
    ...values,
    ...tokens,
    ...logins.flatMap((login) => Buffer.from(login, "base64").toString().split(":")),
  ];
  const parts = plain.flatMap((value) => value.split(/[\s,;=:"]+/));
  const forms = [...parts, ...[...plain, ...parts].flatMap(inBase64)].filter((form) => form.length >= SHORTEST_PART);
  const all = new Set([...plain.filter((value) => value.length >= SHORTEST), ...forms]);
  return [...all].sort((a, b) => b.length - a.length);
}

const character = (digits: string, radix: number) => String.fromCharCode(Number.parseInt(digits, radix));

/** The letters and digits that remain of a text, however JSON, a URL or HTML has escaped it. */
const skeletonOf = (text: string) =>
  decodePercents(decodePercents(text))
    .replace(/\\u([0-9a-f]{4})|&#x([0-9a-f]+);/gi, (_, json, html) => character(json ?? html, 16))
    .replace(/&#(\d+);/g, (_, digits) => character(digits, 10))
    .replace(/&[a-z]+;|[^a-z0-9]/gi, "")
    .toLowerCase();

/** A webhook's credential is its address: a long part of the path or the query that is not made of words. */
export function secretsInAddress(address: string): string[] {
  const { pathname, searchParams } = new URL(address);
  const parts = [...pathname.split("/").map((segment) => decodePercents(segment)), ...searchParams.values()];
  return parts.filter((part) => part.length >= SHORTEST_IN_ADDRESS && !/^[a-z_.-]+$/.test(part));
}

/** An answer as JSON, or as text if it is none, without the secrets that were sent. */
export function withoutSecrets({ text, isWhole }: { text: string; isWhole: boolean }, sent: string[]): Json {
  const secrets = secretsIn(sent);
  const skeletons = secrets.map(skeletonOf).filter((skeleton) => skeleton.length >= SHORTEST_PART);

  function cleanText(given: string): string {
    const cleaned = secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), given);
    const skeleton = skeletonOf(cleaned);
    return skeletons.some((secret) => skeleton.includes(secret)) ? HIDDEN : cleaned;
  }

  function clean(value: Json, level: number): Json {
    if (level > MOST_LEVELS) throw new RangeError("too deep");
    if (typeof value === "string") return cleanText(value);
    if (typeof value === "number") return secrets.includes(`${value}`) ? HIDDEN : value;
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((child) => clean(child, level + 1));
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [cleanText(key), clean(child, level + 1)]));
  }

  // The cut may have gone through a secret, escaped at up to six characters for one.
  if (!isWhole) return cleanText(text.slice(0, Math.max(0, text.length - 6 * (secrets[0]?.length ?? 0))));
  try {
    // A long id stays exact as a string.
    return clean(parse(text, null, (digits) => (isSafeNumber(digits) ? Number(digits) : digits)) as Json, 0);
  } catch {
    return cleanText(text);
  }
}
