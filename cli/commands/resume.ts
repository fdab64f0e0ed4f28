import { createInterface } from "node:readline";
import type { Command } from "commander";
import { ApiError } from "../../sdk/src/errors.js";
import { asPerson } from "../connect.js";
import { EXIT, usageError } from "../exit.js";
import { collect, examples, onlyOnce, reporting, type Scope, scoped, scopeWords } from "../options.js";
import { note, output, result } from "../print.js";
import type { Hold } from "../wire.js";
import { holdLine } from "./switch.js";

export interface ResumeOptions extends Scope {
  reason: string;
  keepPaused?: string[];
  frozen?: string;
}

interface Lifted {
  hold_id: string | null;
  still_held: Hold[];
  outbox: { sending: number; discarded: number };
}

export const resuming = (command: Command) =>
  command
    .requiredOption("--reason <text>", "why it is safe to go on (required)")
    .option(
      "--frozen <choice>",
      "send or discard frozen outbox items; left out, a terminal asks and a script sends",
      onlyOnce,
    );

async function askAbout({ message }: ApiError): Promise<string> {
  note(message);
  const terminal = createInterface({ input: process.stdin, terminal: false });
  process.stderr.write("Type send or discard: ");
  const line = await new Promise<string>((resolve) => terminal.once("line", resolve).once("close", () => resolve("")));
  terminal.close();
  if (/^\s*(send|discard)\s*$/i.test(line)) return line;
  throw usageError('Nothing was resumed. Answer "send" or "discard".');
}

export async function resume({ agent, tag, reason, keepPaused, frozen }: ResumeOptions): Promise<void> {
  const lift = (more: object) =>
    asPerson().post<Lifted>("/v1/switch/resume", { agent, tag, reason, keep_paused: keepPaused, ...more });
  const canAsk = !frozen && process.stdin.isTTY && process.stderr.isTTY && !output.isJson;
  const lifted = await lift({ frozen: canAsk ? "ask" : frozen }).catch(async (error) => {
    if (!(canAsk && error instanceof ApiError && error.code === "items_frozen")) throw error;
    // Another hold may be placed while the person thinks.
    return lift({ frozen: await askAbout(error), hold_id: error.body.hold_id });
  });

  const scope = scopeWords({ agent, tag });
  const { sending, discarded } = lifted.outbox;
  const isStillHeld = lifted.still_held.some((other) => agent || (!other.agent && !other.tag));
  if (isStillHeld) process.exitCode = EXIT.held;
  result(
    lifted,
    lifted.hold_id ? `Lifted the hold on ${scope}.` : `There was no hold on ${scope} to lift.`,
    ...(sending > 0 ? [`Frozen outbox items that will now be sent: ${sending}.`] : []),
    ...(discarded > 0 ? [`Frozen outbox items discarded: ${discarded}.`] : []),
    ...lifted.still_held.map((other) => `Still held: ${holdLine(other)}`),
  );
}

export function addResumeCommand(program: Command): void {
  resuming(scoped(reporting(program, "resume", "lift the hold on everything, a tag or an agent")))
    .option("--keep-paused <slug>", "keep this agent paused; may be repeated", collect)
    .addHelpText("after", examples('allstop resume --reason "Fixed" --keep-paused mailer --frozen discard'))
    .action(resume);
}
