import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { allowedCalls, allowLookups, conversation, orderLookup } from "./support/calls.mjs";
import { connect } from "./support/connection.mjs";
import { bareCase, checked, compareCpu, drive, quantile, range, repeat, timed } from "./support/measure.mjs";
import { count, cpuTable, ms, table } from "./support/report.mjs";
import { postgres, startAllstop, startBare, tirelessAgent } from "./support/servers.mjs";

async function allowedCase(name, server, target) {
  const agent = await tirelessAgent(server);
  await allowLookups(agent);
  return { name, target, server, agent, load: { amount: 8000, ...allowedCalls(agent) } };
}

async function manyRulesCase() {
  const found = await allowedCase("The same, with 1,000 rules", await startAllstop());
  const when = [{ argument: "amount", op: "gt", value: 100 }];
  const rule = (n) => found.agent.rule(n % 2 ? `service${n}.*` : `service${n}.write`, "ask", { when });
  await repeat(10, (tens) => Promise.all(range(100, (n) => rule(tens * 100 + n))));
  return found;
}

async function conversationCase(server, length) {
  const agent = await tirelessAgent(server);
  await agent.rule("mail.draft", "allow", { reversibility: "reversible" });
  const messages = conversation(length);
  const body = (n) => ({
    tool: "mail.draft",
    arguments: { to: "kim@example.com", subject: `Summary S${n}` },
    messages,
  });
  const name = `The same, with a conversation of ${count(length)} messages`;
  return { name, server, load: { amount: 200_000 / length, ...allowedCalls(agent, body) } };
}

/** Each call counts the earlier ones in its window, and the measured calls bring that to the largest limit. */
async function limitedCase(server) {
  const agent = await tirelessAgent(server);
  await agent.rule("orders.get", "allow", { limit: { calls: 10_000, per_seconds: 3600 } });
  checked(await drive(server, { amount: 8000, ...allowedCalls(agent, (n) => orderLookup(`early-${n}`)) }));
  return { name: "The same, near a limit of 10,000 calls", server, agent };
}

/** The least that any durable answer costs on this disk. */
function syncedCommits(folder) {
  const database = new Sqlite(join(folder, "yardstick.db"));
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (text)");
  const insert = database.prepare("INSERT INTO rows VALUES (?)");
  return repeat(2000, (n) => timed(() => insert.run(`${n}`))).finally(() => database.close());
}

async function oneAtATime({ server, agent }) {
  const connection = await connect(server);
  const ask = (n) => connection.ask("POST", "/v1/guard/tool_call", agent.token, orderLookup(n), '"allow"');
  return repeat(2000, (n) => timed(() => ask(n)));
}

export async function gate() {
  const [server, cluster] = [await startAllstop(), await postgres()];
  const plain = await allowedCase("Allowed call, on disk, SQLite", server, 15);
  const cases = [bareCase(await startBare()), plain, await manyRulesCase()];
  for (const length of [200, 2000]) cases.push(await conversationCase(server, length));
  if (cluster) cases.push(await allowedCase("Allowed call, on disk, PostgreSQL", await startAllstop({ cluster })));
  cpuTable(await compareCpu(cases));

  const row = (name, times) => [name, ms(quantile(times, 0.5)), ms(quantile(times, 0.99))];
  const rows = [row("One bare synced commit", await syncedCommits(server.env.ALLSTOP_DATA_DIR))];
  for (const each of [plain, await limitedCase(server), ...(cluster ? [cases.at(-1)] : [])]) {
    rows.push(row(each.name, await oneAtATime(each)));
  }
  table(["At one connection", "p50", "p99"], rows);
}
