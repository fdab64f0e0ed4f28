import { type Command, InvalidArgumentError } from "commander";

/** A subcommand whose result can be had as JSON. */
export const reporting = (parent: Command, usage: string, description: string, isDefault = false) =>
  parent.command(usage, { isDefault }).description(description).option("--json", "print the result as JSON");

export const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

export const wholeNumber = (least: number, most: number) => (typed: string) => {
  const value = /^\s*\d+\s*$/.test(typed) ? Number(typed) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

/** The last of two would win in silence, and the agent that was named first would run on. */
export function onlyOnce(value: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError("It can be given only once.");
  return value;
}

export interface Scope {
  agent?: string;
  tag?: string;
}

export const scoped = (command: Command) =>
  command
    .option("--agent <slug>", "only this agent", onlyOnce)
    .option("--tag <tag>", "only the agents with this tag", onlyOnce);

export const scopeWords = ({ agent, tag }: Scope) =>
  agent?.trim() || (tag?.trim() ? `the tag ${tag.trim()}` : "everything");
