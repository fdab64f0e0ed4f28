/** "1 call", "1,200 calls". */
export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const SECOND = [1, "second"] as const;
export const UNITS = [[86_400, "day"], [3600, "hour"], [60, "minute"], SECOND] as const;

/** A length of time in its largest whole unit: "40 seconds", "3 hours". */
export function duration(seconds: number): string {
  if (seconds < 1) return "under a second";
  const [size, unit] = UNITS.find(([size]) => seconds >= size) ?? SECOND;
  return counted(Math.floor(seconds / size), unit);
}

/** The largest unit that measures a length of time without a remainder. */
export const exactUnit = (seconds: number) => UNITS.find(([size]) => seconds % size === 0) ?? SECOND;

/** "1 hour", "90 minutes". */
export function exactDuration(seconds: number): string {
  const [size, unit] = exactUnit(seconds);
  return counted(seconds / size, unit);
}

/** What follows "every" or "per": "hour", "90 minutes". */
export function period(seconds: number): string {
  const [size, unit] = exactUnit(seconds);
  return seconds === size ? unit : exactDuration(seconds);
}

const NAMED = 2;

/** "price-bot, mailer and 3 more agents". */
export function someAgents(slugs: string[]): string {
  const rest = slugs.length - NAMED;
  return new Intl.ListFormat("en-GB").format(
    rest > 0 ? [...slugs.slice(0, NAMED), counted(rest, "more agent")] : slugs,
  );
}
