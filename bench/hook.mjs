import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { quantile, repeat, timed } from "./support/measure.mjs";
import { ms, table } from "./support/report.mjs";
import { afterwards, startAllstop, tirelessAgent } from "./support/servers.mjs";

/** The installed hook, from the start of the shell that Claude Code would start, to its end. The project is this checkout. */
export async function hook() {
  const app = await startAllstop();
  const agent = await tirelessAgent(app);
  const [project, home] = [process.cwd(), mkdtempSync(join(tmpdir(), "allstop-bench-"))];
  afterwards(() => rmSync(home, { recursive: true }));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    CLAUDE_PROJECT_DIR: project,
    ALLSTOP_URL: app.origin,
    ALLSTOP_KEY: agent.token,
  };
  const bin = join(project, "cli/allstop.mjs");
  const setUp = (...args) =>
    execFileSync(process.execPath, [bin, "hook", "claude-code", ...args], {
      cwd: home,
      env: { ...env, ALLSTOP_TOKEN: app.owner.token },
    });
  setUp("install", "--user");
  setUp("preset", "--agent", agent.slug, "--allow", "git status");
  const [{ command }] = JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8")).hooks.PreToolUse[0].hooks;

  const read = ["Read", { file_path: join(project, "README.md") }];
  const cases = {
    "Node, doing nothing": [`"${process.execPath}" -e 0`, ...read],
    Read: [command, ...read],
    "Write of 200 KB": [command, "Write", { ...read[1], content: "A line of text.\n".repeat(12_500) }],
    "Bash: git status": [command, "Bash", { command: "git status" }],
    "Grep over the project": [command, "Grep", { pattern: "pause" }],
  };
  // A block would throw, and a held call would not end.
  function time([line, tool_name, tool_input]) {
    const input = JSON.stringify({ hook_event_name: "PreToolUse", cwd: project, tool_name, tool_input });
    return timed(() => execFileSync("sh", ["-c", `${line} || exit 2`], { env, input, timeout: 10_000 }));
  }
  const all = Object.values(cases);
  const rounds = await repeat(100, () => repeat(all.length, (index) => time(all[index])));
  const timesOf = (index) => rounds.map((round) => round[index]);
  const row = (name, index) => [name, ms(quantile(timesOf(index), 0.5)), ms(quantile(timesOf(index), 0.95))];
  table(["An allowed call, 100 times (target 100 ms)", "p50", "p95"], Object.keys(cases).map(row));
}
