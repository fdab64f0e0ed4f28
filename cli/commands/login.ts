import { rmSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { AllstopError } from "../../sdk/src/index.js";
import { apiFor, isAgentKey, loginFile, serverUrl } from "../connect.js";
import { usageError } from "../exit.js";
import { writeObject } from "../files.js";
import { examples, reporting } from "../options.js";
import { result } from "../print.js";

/** Never from an argument, which the shell's history and the process list would keep. */
async function readToken(url: string): Promise<string> {
  if (!process.stdin.isTTY) return text(process.stdin);
  // With no output, nothing that is typed is shown.
  const terminal = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write(`Create a personal token at ${url}/more/tokens and paste it here: `);
  return new Promise<string>((resolve) => terminal.once("line", resolve).once("close", () => resolve(""))).finally(
    () => {
      terminal.close();
      process.stderr.write("\n");
    },
  );
}

async function login(given = serverUrl() ?? "http://127.0.0.1:3000"): Promise<void> {
  const { url } = apiFor(given, "unknown");
  const token = (await readToken(url)).trim();
  if (!token) throw usageError(`No token was given. Create one at ${url}/more/tokens.`);
  if (isAgentKey(token)) {
    throw new AllstopError("not_configured", `That is an agent's key. Create a personal token at ${url}/more/tokens.`);
  }
  // Only a person has credentials, so this refuses a pause token.
  await apiFor(url, token).get("/v1/credentials");
  writeObject(loginFile(), { url, token });
  result({ url, file: loginFile() }, `Signed in to ${url}. The token is saved in ${loginFile()}.`);
}

function logout(): void {
  rmSync(loginFile(), { force: true });
  result({ file: loginFile() }, "No token is saved here now. To revoke one, open More, Personal tokens.");
}

export function addLoginCommands(program: Command): void {
  reporting(program, "login [url]", "save a personal token, typed or piped in, for the other commands")
    .addHelpText("after", examples("allstop login https://allstop.example.com", "allstop login < token.txt"))
    .action(login);
  reporting(program, "logout", "forget the saved token").action(logout);
}
