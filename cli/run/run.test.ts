// Real process trees. Each process that a test starts leaves its id in a file, and ends by itself within two minutes.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually } from "@/lib/testing/client";
import { freePort, listenOnLoopback } from "@/lib/testing/outside";
import { BIN, temporaryFolder, terminalOfAgent } from "../testing/terminal";
import { listFromProc, listFromPs, listProcesses } from "./process-list";
import { ProcessTree } from "./process-tree";

const app = await startAllstop();

/** `sh worker.sh NAME [ON_SIGTERM]` works until a file named "go" appears, and then writes NAME.done. */
const WORKER = `
[ $# -gt 1 ] && trap "$2" TERM
echo $$ >> $1.pid
n=0; until [ -e go ] || [ $n -gt 1200 ]; do sleep 0.1; n=$((n + 1)); done
touch $1.done`;

const isAlive = (pid) => listProcesses().some((each) => each.pid === pid);

async function supervised(script, options = [], env = {}) {
  const agent = await app.agent();
  const folder = temporaryFolder({ "worker.sh": WORKER });
  const shell = terminalOfAgent(app, agent, folder);
  const has = (name) => existsSync(join(folder, name));
  const pids = (name) =>
    has(`${name}.pid`) ? (readFileSync(join(folder, `${name}.pid`), "utf8").match(/\d+(?=\n)/g) ?? []) : [];
  const roll = async () => (await app.owner.get(`/v1/roll-call?agent=${agent.slug}`)).instances[0].status;
  return {
    shell,
    has,
    roll,
    start: () => shell.start(["run", ...options, "--", "sh", "-c", script], { env }),
    started: async (name, nth = 0) => Number(await eventually(() => pids(name)[nth], 30)),
    finish: () => writeFileSync(join(folder, "go"), ""),
    flip: (verb) => app.flip(verb, { agent: agent.slug }),
    rollSays: (status) => eventually(async () => (await roll()) === status, 30),
  };
}

test("a job keeps its arguments, input, output and exit code, and signs off", async () => {
  const { shell, roll } = await supervised();
  const script = 'cat; printf "[%s]" "$@"; echo oops >&2; exit 7';
  const ran = await shell.run(["run", "sh", "-c", script, "sh", "a b", "--grace", "$HOME", "--", ""], { input: "in" });
  expect(ran).toEqual({ code: 7, stdout: "in[a b][--grace][$HOME][--][]", stderr: "oops\n" });
  expect(await roll()).toBe("away");
  expect((await shell.run(["run", "--", "sh", "-c", "kill -USR2 $$"])).code).toBeGreaterThan(128);
  expect(await shell.run(["run", "--", "./nothing"])).toMatchObject({
    code: 127,
    stderr: expect.stringContaining("no such command"),
  });
  expect(await shell.run(["run", "--", "./worker.sh"])).toMatchObject({
    code: 126,
    stderr: expect.stringContaining("not executable"),
  });
});

test("a signal that is meant for the job reaches it, and Ctrl-Z suspends both", async () => {
  const SCRIPT = `process.on("SIGUSR2", () => fs.writeFileSync("reloaded", ""));
    fs.writeFileSync("a.pid", process.pid + "\\n");
    setInterval(() => (fs.existsSync("go") || process.uptime() > 120) && process.exit(7), 100);`;
  const job = await supervised('exec "$NODE" -e "$SCRIPT"', [], { NODE: process.execPath, SCRIPT });
  const running = job.start();
  onTestFinished(() => running.child.kill("SIGCONT"));
  const pid = await job.started("a");
  const isSuspended = (each) =>
    execFileSync("ps", ["-o", "stat=", "-p", `${each}`], { encoding: "utf8" }).includes("T");
  running.child.kill("SIGUSR2");
  await eventually(() => job.has("reloaded"), 30);
  running.child.kill("SIGTSTP");
  await eventually(() => isSuspended(running.child.pid), 30);
  await eventually(() => isSuspended(pid), 30);
  running.child.kill("SIGCONT");
  job.finish();
  expect((await running.ended).code).toBe(7);
});

test("it does not start under a hold, without a server, or without an agent's key", async () => {
  const { shell, has, flip } = await supervised();
  const exitCode = async (env?) => (await shell.run(["run", "--", "touch", "ran"], { env })).code;
  expect(await exitCode({ ALLSTOP_URL: `http://127.0.0.1:${await freePort()}` })).toBe(69);
  for (const key of ["", "ask_wrong", app.owner.token]) expect(await exitCode({ ALLSTOP_KEY: key })).toBe(77);
  for (const verb of ["pause", "stop"]) {
    await flip(verb);
    expect(await exitCode()).toBe(75);
  }
  expect(has("ran")).toBe(false);
});

test("the job gets no personal token, from a variable or from the saved login", async () => {
  const { shell } = await supervised();
  await shell.run(["login"], { input: app.owner.token });
  const env = { ALLSTOP_TOKEN: "anything", HEADER: `Bearer ${app.owner.token}`, KEPT: "yes" };
  const { stdout } = await shell.run(["run", "--", "env"], { env });
  const names = stdout.match(/^\w+/gm).sort().join(" ");
  expect(names).toBe("ALLSTOP_CONFIG_DIR ALLSTOP_JOB ALLSTOP_KEY ALLSTOP_URL HOME KEPT PATH");
  expect((await shell.run(["run", "--", process.execPath, BIN, "resume", "--reason", "I feel fine"])).code).toBe(77);
});

test("under a pause a job finishes, and is confirmed only then", async () => {
  const job = await supervised("sh worker.sh job");
  const running = job.start();
  await job.started("job");
  await job.flip("pause");
  await running.printed("The job may finish");
  await job.rollSays("finishing");
  job.finish();
  expect((await running.ended).code).toBe(0);
  expect([job.has("job.done"), await job.roll()]).toEqual([true, "confirmed"]);
});

test("a stop kills a grandchild that ignores SIGTERM, and is confirmed only once it is gone", async () => {
  const job = await supervised(
    `sh -c 'sh worker.sh stubborn "" & wait' & sh worker.sh polite 'touch cleaned; exit' & wait`,
    ["--grace", "3"],
  );
  const running = job.start();
  const pids = [await job.started("stubborn"), await job.started("polite")];
  await job.flip("stop");
  await job.rollSays("confirmed");
  expect(pids.filter(isAlive)).toEqual([]);
  job.finish();
  expect(await running.ended).toMatchObject({ code: 75, stderr: expect.stringContaining("SIGKILL") });
  expect(["cleaned", "stubborn.done", "polite.done"].filter(job.has)).toEqual(["cleaned"]);
});

test("while the tree lives the roll call says finishing, and a resume does not call the stop off", async () => {
  const job = await supervised("sh worker.sh slow 'touch told' & wait", ["--grace", "100"]);
  const running = job.start();
  await job.started("slow");
  await job.flip("stop");
  await eventually(() => job.has("told"));
  await job.rollSays("finishing");
  await job.flip("resume");
  job.finish();
  expect(await running.ended).toMatchObject({ code: 75, stderr: expect.not.stringContaining("SIGKILL") });
});

test("a stop finds what left the process group, lost its parent, or cleared its environment", async () => {
  const detach = (name, env) =>
    `"${process.execPath}" -e 'child_process.spawn("sh", ["worker.sh", "${name}", ""], { detached: true, stdio: "ignore", env: ${env} })${name === "orphan" ? ".unref()" : ""}'`;
  const job = await supervised(
    `${detach("orphan", "process.env")}; ${detach("bare", "{}")} & env -i sh worker.sh grouped "" &`,
    ["--grace", "1"],
  );
  const bystander = await supervised("sh worker.sh other");
  const [running] = [job.start(), bystander.start()];
  const pids = [await job.started("orphan"), await job.started("bare"), await job.started("grouped")];
  const other = await bystander.started("other");
  await running.printed("waiting for what it left running");
  await job.flip("stop");
  expect((await running.ended).code).toBe(75);
  expect([...pids, other].filter(isAlive)).toEqual([other]);
});

test("a signal to allstop run reaches the whole tree", async () => {
  const job = await supervised("sh worker.sh child 'touch told; exit' & wait");
  const running = job.start();
  const pid = await job.started("child");
  running.child.kill("SIGTERM");
  expect((await running.ended).code).toBe(143);
  expect([job.has("told"), isAlive(pid), await job.roll()]).toEqual([true, false, "away"]);
});

test("a daemon waits for the switch, ends on a pause or a stop, and starts again on resume", async () => {
  const job = await supervised("sh worker.sh daemon", ["--daemon"]);
  await job.flip("pause");
  const running = job.start();
  await running.printed("waiting to start");
  expect(job.has("daemon.pid")).toBe(false);
  for (const [nth, verb] of ["pause", "stop"].entries()) {
    await job.flip("resume");
    const pid = await job.started("daemon", nth);
    await job.flip(verb);
    await job.rollSays("confirmed");
    expect(isAlive(pid)).toBe(false);
  }
  running.child.kill("SIGTERM");
  expect((await running.ended).code).toBe(143);
});

/** Passes flag reads on, with a short lease so that the test need not wait 30 seconds, until it is cut. */
async function cuttableLine() {
  const line = { isCut: false };
  const server = createServer((incoming, response) => {
    if (line.isCut) return response.destroy();
    request(app.origin + incoming.url, { headers: incoming.headers }, async (answer) =>
      response.end(JSON.stringify({ ...JSON.parse(await text(answer)), lease_seconds: 6 })),
    )
      .on("error", () => response.destroy())
      .end();
  });
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(line, await listenOnLoopback(server));
}

test("a lost server kills no job, and a stop still arrives once it is back", async () => {
  const line = await cuttableLine();
  const job = await supervised("sh worker.sh migration", [], { ALLSTOP_URL: line.origin });
  const running = job.start();
  const pid = await job.started("migration");
  line.isCut = true;
  await running.printed(/has not answered .* The job may finish/);
  await job.flip("stop");
  expect([isAlive(pid), await job.roll()]).toEqual([true, "silent"]);
  line.isCut = false;
  expect((await running.ended).code).toBe(75);
  expect(isAlive(pid)).toBe(false);
});

const listers = [["ps", listFromPs], ...(process.platform === "linux" ? [["/proc", listFromProc]] : [])];

test.each(listers)("%s finds a process by its mark, and no other", async (_name, list) => {
  const mark = randomUUID();
  const [leader, marked, stranger] = [{}, { MARK: mark }, {}].map((env) => {
    const child = spawn("sleep", ["120"], { detached: true, env: { PATH: process.env.PATH, ...env } });
    onTestFinished(() => child.kill());
    return child.pid;
  });
  const tree = new ProcessTree(leader, mark, list);
  expect(new Set(tree.members().map(({ pid }) => pid))).toEqual(new Set([leader, marked]));
  tree.signal("SIGTERM");
  await eventually(() => tree.members().length === 0);
  expect(isAlive(stranger)).toBe(true);
});

test("a tree that cannot be listed is not taken for gone, and its group is still signalled", async () => {
  const child = spawn("sleep", ["120"], { detached: true });
  onTestFinished(() => child.kill());
  const tree = new ProcessTree(child.pid, randomUUID(), () => {
    throw new Error("EAGAIN");
  });
  tree.signal("SIGTERM");
  await eventually(() => !isAlive(child.pid));
  expect(tree.members()).toHaveLength(1);
});
