import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { allowedCalls, allowLookups, refund } from "./calls.mjs";
import { checked, drive, range, repeat } from "./measure.mjs";
import { startAllstop, tirelessAgent } from "./servers.mjs";

const REAL_CALLS = 10_000;

/** Ten agents make 1,000 calls each through the API: 900 allowed, 70 denied by a person and 30 left waiting. */
async function makeCalls(app) {
  const agents = await Promise.all(range(10, (n) => tirelessAgent(app, { slug: `agent-${n}` })));
  await Promise.all(agents.map(allowLookups));
  await repeat(agents.length, async (index) => {
    checked(await drive(app, { amount: 900, ...allowedCalls(agents[index]) }));
    const held = await Promise.all(range(100, (n) => agents[index].propose(refund(index * 100 + n))));
    await app.owner.post("/v1/actions/bulk-decision", { ids: held.slice(30).map(({ id }) => id), verdict: "reject" });
  });
}

/** Adds a table's rows again and again. `changes` has SQL for the columns that differ, given the copy's number `n`. */
function copyRows(database, table, copies, changes, where = "true") {
  const columns = database.pragma(`table_info(${table})`).map(({ name }) => changes[name] ?? `"${name}"`);
  database.exec(`CREATE TEMP TABLE original AS SELECT * FROM ${table} WHERE ${where}`);
  const insert = database.prepare(
    `INSERT INTO ${table} SELECT ${columns} FROM original, (SELECT CAST(? AS INTEGER) n)`,
  );
  for (let n = 1; n <= copies; n++) insert.run(n);
  database.exec("DROP TABLE original");
}

/**
 * A server with about so many calls. Past the first 10,000 they are older copies of the closed ones, made in the
 * stopped server's file. With `copyAudit` the audit log grows in step, though its copies do not verify.
 */
export async function serverWithCalls(total, { copyAudit = false } = {}) {
  const app = await startAllstop();
  await makeCalls(app);
  await app.stop();
  const database = new Sqlite(join(app.env.ALLSTOP_DATA_DIR, "allstop.db"));
  database.pragma("synchronous = OFF");
  const copies = Math.round((total - REAL_CALLS) / (REAL_CALLS * 0.97));
  const id = "printf('act_00%04x', n) || substr(id, 11)";
  // Copies that read alike would be easy on the search index, so each has an order number and a random id of its own.
  const searchBody = "replace(searchBody, 'ord-', printf('ord-%03d', n)) || ' ' || lower(hex(randomblob(16)))";
  copyRows(database, "Call", copies, { id, searchBody }, "state <> 'waiting'");
  database.exec(`UPDATE Call SET title = 'The oldest call', searchBody = 'ord-7300415'
    WHERE id = (SELECT min(id) FROM Call)`);
  const { last } = database.prepare("SELECT max(seq) last FROM AuditEntry").get();
  if (copyAudit) copyRows(database, "AuditEntry", copies, { seq: `seq + n * ${last}`, at: "at - 3600000" });
  database.close();
  await app.start();
  return app;
}
