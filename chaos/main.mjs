import { randomInt } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { InvalidArgumentError, Option, program } from "commander";
import { askedUnderHolds, check, releasesIn } from "./check.mjs";
import { runChaos } from "./run.mjs";
import { SABOTAGED } from "./sabotage.mjs";
import { startSite } from "./site.mjs";

function count(text) {
  if (!/^[1-9]\d*$/.test(text.trim())) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

const options = program
  .name("npm run chaos --")
  .description("Runs agents and people against real servers that keep failing, then checks the promises.")
  .addOption(
    new Option("--database <name>", "one server on SQLite, or two on PostgreSQL")
      .choices(["sqlite", "postgres"])
      .default("sqlite"),
  )
  .option("--kills <count>", "how often a server is killed", count, 3)
  .option("--operations <count>", "the least number of requests to be served", count, 4000)
  .option("--seed <number>", "fixes every choice, though not the timing", count, randomInt(1, 1e9))
  .addOption(new Option("--sabotage", "break promises, and pass only if the checker notices").conflicts("database"))
  .parse()
  .opts();

function figuresOf({ operations, deliveries, served, records, struck }, seconds) {
  const answered = (status) => operations.filter((operation) => operation.status === status).length;
  return {
    ...struck,
    "requests served": served,
    "of them flag reads": operations.filter(({ op, status }) => op === "flag" && status === 200).length,
    "answered 503": answered(503),
    unanswered: answered(0),
    "holds acknowledged": operations.filter(({ op, status }) => /pause|stop/.test(op) && status === 200).length,
    "holds not saved": operations.filter(({ got }) => got.code === "pause_not_saved").length,
    "asked under a hold": new Set(askedUnderHolds(operations).map(([asked]) => asked)).size,
    "approvals released": releasesIn(operations).length,
    "outbox items arrived": deliveries.length,
    "audit entries": records.audit.length,
    seconds,
  };
}

function report(run, violations) {
  for (const promise of new Set(violations.map((each) => each.promise))) {
    const found = violations.filter((each) => each.promise === promise);
    console.log(`Broken: ${promise}, ${found.length} times. ${found[0].problem}: ${JSON.stringify(found[0].evidence)}`);
  }
  const file = `test-results/chaos-${options.database}-${options.seed}.json`;
  mkdirSync("test-results", { recursive: true });
  writeFileSync(file, JSON.stringify({ violations, ...run }));
  console.log(`The history is in ${file}.`);
}

console.log(`Chaos on ${options.database}, seed ${options.seed}${options.sabotage ? ", with sabotage" : ""}.`);
const started = Date.now();
const site = await startSite(options.database);
if (!site) program.error("PostgreSQL is not installed.");
if (!site.disk.fill) console.log("No disk of its own can be filled here, so that fault is left out.");

const run = await runChaos(site, options, (kills, served) => {
  if (kills % 10 === 0) console.log(`  ${kills} kills, ${served} requests served`);
});
console.table(figuresOf(run, Math.round((Date.now() - started) / 1000)));

const violations = check(run);
if (violations.length > 0) report(run, violations);
if (options.sabotage) {
  const missed = SABOTAGED.filter((promise) => !violations.some((each) => each.promise === promise));
  console.log(missed.length > 0 ? `The checker missed: ${missed.join(", ")}.` : "The checker noticed each sabotage.");
  process.exit(missed.length > 0 ? 1 : 0);
}
if (violations.length === 0) console.log("No promise was broken.");
process.exit(violations.length > 0 ? 1 : 0);
