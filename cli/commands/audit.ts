import type { Command } from "commander";
import { asPerson } from "../connect.js";
import { EXIT } from "../exit.js";
import { reporting } from "../options.js";
import { result } from "../print.js";

async function verify(): Promise<void> {
  const verdict = await asPerson().get<{ ok: boolean; entries: number; head: string; problem?: string }>(
    "/v1/audit/verify",
    // It reads the whole log.
    { timeoutSeconds: 600 },
  );
  if (!verdict.ok) process.exitCode = EXIT.no;
  const { ok, entries, head, problem } = verdict;
  result(
    verdict,
    ok ? `The audit log is whole: ${entries} entries, ending in ${head}.` : `The audit log is broken. ${problem}`,
  );
}

export function addAuditCommands(program: Command): void {
  const audit = program.command("audit").description("check the audit log");
  reporting(audit, "verify", "check that no entry was changed or removed; exits with 1 if one was").action(verify);
}
