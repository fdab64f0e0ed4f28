import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { setUpTeam } from "@/lib/testing/client";
import { complaintOf, newStore, outputOf, query, started } from "@/lib/testing/processes";

const ADD_COLUMN = 'ALTER TABLE "Agent" ADD COLUMN "colour" TEXT;';

/** A stopped installation with one agent, and the settings of a later Allstop that has one more migration. */
async function beforeUpgrade(sql, ...cluster) {
  const env = await newStore(...cluster);
  const server = await started(env);
  await (await setUpTeam(server.origin, "code")).agent({ slug: "old-timer" });
  await server.stop();

  const root = join(env.ALLSTOP_DATA_DIR, "later");
  mkdirSync(root);
  for (const name of [".next", "lib", "app", "public", "node_modules", "package.json", "next.config.mjs"]) {
    symlinkSync(resolve(name), join(root, name));
  }
  cpSync("prisma", join(root, "prisma"), { recursive: true });
  for (const provider of ["sqlite", "postgres"]) {
    writeFileSync(join(root, "prisma/migrations", provider, "9999_colours.sql"), sql);
  }
  const backup = join(env.ALLSTOP_DATA_DIR, "backups/before-9999_colours.db.gz");
  return { env, later: { ...env, ALLSTOP_ROOT: root }, backup };
}

const agentIn = async (env) => (await query(env, 'SELECT * FROM "Agent"'))[0];

test("an upgrade backs SQLite up first, and the older version refuses the result but restores that backup", async () => {
  const { env, later, backup } = await beforeUpgrade(ADD_COLUMN);
  expect(existsSync(backup)).toBe(false);
  // On PostgreSQL the operator makes it, possibly with the new version.
  if (env.DATABASE_URL) await outputOf("backup", later, backup);
  await (await started(later)).stop();
  expect(await agentIn(env)).toMatchObject({ slug: "old-timer", colour: null });
  expect(await complaintOf("server", env)).toContain("written by a newer Allstop (9999_colours.sql)");

  const [newer, empty] = [join(backup, "../newer.db.gz"), { ...(await newStore()), ALLSTOP_SECRET: "" }];
  await outputOf("backup", later, newer);
  expect(await complaintOf("restore", empty, newer)).toContain("written by a newer Allstop");
  await outputOf("restore", empty, backup);
  expect(await agentIn(empty)).not.toHaveProperty("colour");
  await outputOf("restore", later, backup, "--replace");
  expect(await agentIn(env)).toMatchObject({ slug: "old-timer", colour: null });
});

test("a migration that fails half-way changes nothing", async () => {
  const { env, later } = await beforeUpgrade(`${ADD_COLUMN} DROP TABLE "Missing";`);
  expect(await complaintOf("server", later)).toContain("Missing");
  expect(await agentIn(env)).not.toHaveProperty("colour");
  await started(env);
});

test("SQLite is not upgraded when it cannot be backed up", async () => {
  const { env, later, backup } = await beforeUpgrade(ADD_COLUMN, "");
  expect(await complaintOf("server", { ...later, ALLSTOP_SECRET: "x".repeat(32) })).toContain("another secret");
  mkdirSync(backup, { recursive: true });
  expect(await complaintOf("server", later)).toContain("Cannot back up before upgrading");
  expect(await agentIn(env)).not.toHaveProperty("colour");
});

test("a secret that is given as a setting stays out of the backup that start-up makes", async () => {
  const { env, later, backup } = await beforeUpgrade(ADD_COLUMN, "");
  const ALLSTOP_SECRET = readFileSync(join(env.ALLSTOP_DATA_DIR, "secret"), "utf8").trim();
  await (await started({ ...later, ALLSTOP_SECRET })).stop();
  expect(gunzipSync(readFileSync(backup)).includes(ALLSTOP_SECRET)).toBe(false);
  const empty = await newStore("");
  expect(await complaintOf("restore", empty, backup)).toContain("holds no secret");
  await outputOf("restore", { ...empty, ALLSTOP_SECRET }, backup);
  expect(await agentIn(empty)).toMatchObject({ slug: "old-timer" });
});
