import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { program } from "commander";
import { schemaDiff } from "./schema-diff.mjs";
import { postgresSchemaOf } from "./steps.mjs";
import { root } from "./toolchain.mjs";

program
  .name("npm run migration --")
  .description("Writes the SQL, for both databases, that takes the committed schema to the edited one.")
  .argument("<name>", "such as 0002_labels")
  .option("--from <revision>", 'the git revision to start from, or "empty"', "HEAD")
  .parse();

// The server applies migrations in the order of their names, and passes over any other file.
if (!/^\d{4}_\w+$/.test(program.args[0])) {
  program.error("The name must be four digits, then letters, digits and underscores, such as 0002_labels.");
}

const { from } = program.opts();
const committed =
  from === "empty"
    ? ""
    : execFileSync("git", ["show", `${from}:prisma/schema.prisma`], { cwd: root, encoding: "utf8" });
const edited = readFileSync(join(root, "prisma/schema.prisma"), "utf8");

for (const [provider, derive] of Object.entries({ sqlite: (schema) => schema, postgres: postgresSchemaOf })) {
  const folder = join(root, "prisma/migrations", provider);
  const file = join(folder, `${program.args[0]}.sql`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, await schemaDiff(provider, derive(committed), derive(edited)));
  console.log(`Wrote ${file}`);
}
