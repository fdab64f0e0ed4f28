import { expect } from "@playwright/test";

/** Waits until a process has printed something that matches, and gives that text. */
export async function printed({ output }: { output: () => string }, pattern: RegExp) {
  await expect.poll(output, { intervals: [50] }).toMatch(pattern);
  return output().match(pattern)[0];
}
