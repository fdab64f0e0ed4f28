import type { Command } from "commander";
import { asPerson, segment } from "../connect.js";
import { usageError } from "../exit.js";
import { collect, examples, onlyOnce, reporting } from "../options.js";
import { result, table } from "../print.js";
import type { Control } from "../wire.js";

async function list({ agent }: { agent?: string }): Promise<void> {
  const answer = await asPerson().get<{ controls: Control[] }>("/v1/controls", { query: { agent } });
  const rows = answer.controls.map((each) => [
    each.name,
    JSON.stringify(each.value),
    each.agent ?? "all",
    each.description,
  ]);
  result(answer, ...table([["CONTROL", "VALUE", "AGENT", "DESCRIPTION"], ...rows]));
}

interface SetOptions {
  agent?: string;
  type?: string;
  description?: string;
  option?: string[];
}

// The value goes as it was typed. The server reads it by the control's type.
async function set(name: string, value: string, { agent, type, description, option }: SetOptions): Promise<void> {
  const isDefinition = type !== undefined;
  if (isDefinition ? description === undefined : description !== undefined || option) {
    throw usageError("To define a control, give --type and --description. To change only its value, give neither.");
  }
  const body = { value, agent, type, description, options: option };
  const control = await asPerson().request<Control>(
    isDefinition ? "PUT" : "PATCH",
    `/v1/controls/${segment(name)}`,
    body,
  );
  result(control, `${control.name} is now ${JSON.stringify(control.value)} for ${control.agent ?? "every agent"}.`);
}

export function addControlCommands(program: Command): void {
  const controls = program.command("controls").description("list or set the controls that agents read");
  reporting(controls, "list", "list the controls (the default)", true)
    .option("--agent <slug>", "as this agent sees them", onlyOnce)
    .action(list);
  reporting(controls, "set <name> <value>", "change a control's value, or define a control")
    .option("--agent <slug>", "this agent's own control", onlyOnce)
    .option("--type <type>", "define it as boolean, enum, number or string")
    .option("--description <text>", "what it means, when defining it")
    .option("--option <value>", "a value that an enum may take; repeat it for each", collect)
    .addHelpText(
      "after",
      examples(
        'allstop controls set refund-limit 100 --type number --description "The most to refund unasked"',
        "allstop controls set refund-limit 50",
      ),
    )
    .action(set);
}
