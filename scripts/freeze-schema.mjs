import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { program } from "commander";
import { CHECKSUMS, checksumsOfMigrations } from "./migration-checksums.mjs";
import { build, serverBundle } from "./steps.mjs";
import { fail, root, run } from "./toolchain.mjs";

program
  .name("npm run freeze-schema --")
  .description("Before a release: records the migrations' checksums, and stores a database of this version for tests.")
  .option("--rewrite", "replace what is stored for a version that has not been released")
  .parse();

const newest = readdirSync(join(root, "prisma/migrations/sqlite")).sort().at(-1);
const fixture = join(root, "lib/testing/released", basename(newest, ".sql"));
if (existsSync(`${fixture}.db.gz`) && !program.opts().rewrite) {
  fail(`${newest} is frozen already. Write a new migration or, if it was never released, add --rewrite.`);
}

await build();
// Bundled, because it shares the tests' client, which is TypeScript.
const esbuild = await import("esbuild");
await esbuild.build({ ...serverBundle, entryPoints: ["lib/testing/write-fixture.ts"], splitting: false });
mkdirSync(join(root, "lib/testing/released"), { recursive: true });
await run("node", ["dist/write-fixture.js", fixture]);
writeFileSync(CHECKSUMS, JSON.stringify(checksumsOfMigrations()));
await run("biome", ["format", "--write", "lib/testing/released"], { quiet: true });
console.log(`Froze ${newest}. Commit lib/testing/released.`);
