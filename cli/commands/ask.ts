import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { type Command, Option } from "commander";
import type { Proposal } from "../../sdk/src/index.js";
import { asAgent } from "../connect.js";
import { usageError } from "../exit.js";
import { codeOf, textOf } from "../files.js";
import { examples, reporting, wholeNumber } from "../options.js";
import { note, result } from "../print.js";
import { exitCodeAfter, interruption } from "../signals.js";

interface AskOptions {
  title: string;
  tool: string;
  body?: string;
  bodyFile?: string;
  format: NonNullable<Proposal["preview"]>["format"];
  timeout: number;
}

async function readBody(file: string): Promise<string> {
  try {
    return textOf(await (file === "-" ? buffer(process.stdin) : readFile(file)));
  } catch (error) {
    throw usageError(`Cannot read ${file} as UTF-8 text (${codeOf(error)}).`);
  }
}

async function ask({ title, tool, body = "", bodyFile, format, timeout }: AskOptions): Promise<void> {
  const preview = { format, body: bodyFile === undefined ? body : await readBody(bodyFile) };
  const allstop = asAgent();
  const signal = interruption();
  try {
    // Nothing is editable: the step that follows could not take an edit in.
    const id = await allstop.propose(
      { kind: tool, title, preview, expiresInSeconds: timeout },
      (_approved, { actionId }) => actionId,
      {
        signal,
        onWaiting: ({ url }) => note(`Waiting for a decision: ${url}`),
        report: () => "The shell was told yes.",
      },
    );
    signal.throwIfAborted();
    result({ id, approved: true }, "Approved.");
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = exitCodeAfter(signal.reason);
  } finally {
    await allstop.close();
  }
}

export function addAskCommand(program: Command): void {
  reporting(program, "ask", "wait for approval, and exit with 0 only if it is given")
    .requiredOption("--title <text>", "what is about to happen (required)")
    .addOption(new Option("--body <text>", "what the person should read first").conflicts("bodyFile"))
    .option("--body-file <file>", 'the same from a file, or "-" for standard input')
    .option("--format <format>", "plain, markdown or diff", "plain")
    .option("--tool <name>", "the name by which rules know this step", "shell.step")
    .option("--timeout <seconds>", "how long the card waits", wholeNumber(1, 2_592_000), 3600)
    .addHelpText(
      "after",
      examples(
        'allstop ask --title "Deploy 1.4 to production" && ./deploy.sh',
        'git diff | allstop ask --title "Commit this" --format diff --body-file - && git commit -a',
      ),
    )
    .action(ask);
}
