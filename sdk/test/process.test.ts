// The server, and the packed SDK, each as a process of its own.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { eventually, setUpTeam } from "@/lib/testing/client";
import { emptyStore } from "@/lib/testing/database";
import { startServer } from "@/lib/testing/server-process";
import { connect } from "./connect";

const run = promisify(execFile);
const store = await emptyStore();
const server = await startServer(store.env);
const app = await setUpTeam(server.origin, "code");
afterAll(async () => {
  await server.stop();
  await store.remove();
});

test.each(["SIGTERM", "SIGKILL"])("a waiting call and running work ride out a restart by %s", async (signal) => {
  const { allstop, card, calls, lines } = await connect(app);
  const send = vi.fn(() => "sent");
  const result = allstop.work(async (stop) => [await allstop.gate("mail", send)({}), stop.aborted]);
  const { id } = await card();
  await server.stop(signal);
  await server.start();
  await app.decide(id, "approve");
  expect(await result).toEqual(["sent", false]);
  expect(send).toHaveBeenCalledOnce();
  await eventually(async () => (await calls()).map((call) => call.status).join() === "executed");
  expect(lines).toEqual([]);
});

test("the packed SDK installs alone, and a program that simply ends signs off", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "allstop-sdk-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  await run("npm", ["pack", "--pack-destination", cwd], { cwd: "sdk" });
  const [tarball] = readdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), "{}");
  await run("npm", ["install", "--offline", "--no-audit", `./${tarball}`], { cwd });
  expect(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["allstop-sdk"]);
  expect(readdirSync(join(cwd, "node_modules/allstop-sdk/dist"))).toContain("index.d.ts");

  const { agent, card, roll, flip, rollSays } = await connect(app);
  const program = `import { Allstop } from "allstop-sdk";
    const allstop = new Allstop();
    await allstop.flag.untilRunning();
    console.log(await allstop.gate("mail", ({ to }) => to)({ to: "dana" }));`;
  const env = { ALLSTOP_URL: server.origin, ALLSTOP_KEY: agent.token };
  await flip("pause");
  const ended = run(process.execPath, ["--input-type=module", "-e", program], { cwd, env });
  await rollSays("confirmed");
  await flip("resume");
  await app.decide((await card()).id, "approve");
  expect(await ended).toEqual({ stdout: "dana\n", stderr: "" });
  expect(await roll()).toMatchObject([{ status: "away" }]);
});
