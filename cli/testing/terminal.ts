// Runs the real bin, as someone whose home is an empty temporary folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { eventually } from "@/lib/testing/client";

export const BIN = join(import.meta.dirname, "../allstop.mjs");

/** `files` maps paths inside it to their text. */
export function temporaryFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "allstop-cli-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** `ended` resolves with `{code, stdout, stderr}`. Whatever still runs is ended with the test. */
export function start(command, args, { input = "", ...options }) {
  const child = spawn(command, args, options);
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      seen[name] += text;
    });
  }
  // A program may end without reading it.
  child.stdin.on("error", () => {});
  if (input !== null) child.stdin.end(input);
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  return {
    child,
    seen,
    ended: once(child, "close").then(([code]) => ({ code, ...seen })),
    printed: (pattern, seconds = 30) =>
      eventually(() => {
        const match = (seen.stdout + seen.stderr).match(pattern);
        if (!match && child.stdout.closed && child.stderr.closed)
          throw new Error(`It ended: ${seen.stdout}${seen.stderr}`);
        return match;
      }, seconds),
  };
}

/** A shell with these variables and no others. */
export function terminal(variables = {}, cwd = temporaryFolder()) {
  const home = temporaryFolder();
  const env = { PATH: process.env.PATH, HOME: home, ...variables };
  const begin = (args, options = {}) =>
    start(process.execPath, [BIN, ...args], { cwd, ...options, env: { ...env, ...options.env } });
  const run = (args, options?) => begin(args, options).ended;
  return {
    home,
    cwd,
    env,
    start: begin,
    run,
    json: async (args) => JSON.parse((await run([...args, "--json"])).stdout),
  };
}

export const terminalOfPerson = (app, { token } = app.owner) =>
  terminal({ ALLSTOP_URL: app.origin, ALLSTOP_TOKEN: token });

export const terminalOfAgent = (app, agent, cwd?) =>
  terminal({ ALLSTOP_URL: app.origin, ALLSTOP_KEY: agent.token }, cwd);

export const callsOf = async (app, agent, status = "") =>
  (await app.owner.get(`/v1/actions?agent=${agent.slug}&status=${status}`)).items;

export const cardOf = (app, agent) => eventually(async () => (await callsOf(app, agent, "pending"))[0], 30);
