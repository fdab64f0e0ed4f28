import type { Command } from "commander";
import { asPerson } from "../connect.js";
import { collect, examples, reporting, wholeNumber } from "../options.js";
import { note, relativeTime, result, table } from "../print.js";
import type { Agent, Page } from "../wire.js";
import { type ResumeOptions, resume, resuming } from "./resume.js";

async function list(): Promise<void> {
  const page = await asPerson().get<Page<Agent>>("/v1/agents");
  if (page.items.length === 0)
    return result(page, 'There are no agents yet. Add one with "allstop agents add <slug>".');
  const rows = page.items.map(({ slug, state, seen_at, tags }) => [
    slug,
    state,
    seen_at ? relativeTime(seen_at) : "never",
    tags.join(", "),
  ]);
  result(page, ...table([["AGENT", "STATE", "LAST HEARD", "TAGS"], ...rows]));
}

async function add(slug: string, { tag, every }: { tag?: string[]; every?: number }): Promise<void> {
  const body = { slug, tags: tag, expected_every_seconds: every };
  const added = await asPerson().post<{ slug: string; key: string }>("/v1/agents", body);
  note(`Added ${added.slug}. Its key, for ALLSTOP_KEY, is shown only this once.`);
  result(added, added.key);
}

export function addAgentCommands(program: Command): void {
  const agents = program.command("agents").description("list, add or resume agents");
  reporting(agents, "list", "list the agents (the default)", true).action(list);
  reporting(agents, "add <slug>", "add an agent, and print its key")
    .option("--tag <tag>", "give it a tag; may be repeated", collect)
    .option("--every <seconds>", "how often it runs, for a scheduled job", wholeNumber(1, 31_622_400))
    .addHelpText("after", examples("export ALLSTOP_KEY=$(allstop agents add nightly-report --every 86400)"))
    .action(add);
  resuming(reporting(agents, "resume <slug>", "lift the hold on one agent"))
    .addHelpText("after", "\nExits with 75 when a wider hold still covers the agent.")
    .action((agent: string, options: ResumeOptions) => resume({ ...options, agent }));
}
