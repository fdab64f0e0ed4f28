// Breaks promises on purpose, to show that the checker notices. The server is the usual one; its SQLite file betrays it.
import { cpSync, rmSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { crash } from "./faults.mjs";

const BETRAYALS = `
  CREATE TRIGGER lift_at_once AFTER INSERT ON "Hold"
  BEGIN UPDATE "Hold" SET "liftedAt" = new."placedAt" WHERE "id" = new."id"; END;

  CREATE TRIGGER unspend AFTER UPDATE ON "Call"
  WHEN old."state" = 'approved' AND new."state" = 'released' AND new."revision" < 5
  BEGIN UPDATE "Call" SET "state" = 'approved' WHERE "id" = new."id"; END;

  UPDATE "AuditEntry" SET "actorName" = 'someone else' WHERE "seq" = 2`;

export const SABOTAGED = ["pause", "release", "durability", "audit"];

/** `letWork` resolves once the agents have done some more. */
export async function sabotage({ nodes: [node], disk }, letWork) {
  const [data, copy] = [`${disk.folder}/${node.name}`, `${disk.folder}/copy`];
  await crash(node, {
    whileDown() {
      new Sqlite(`${data}/allstop.db`).exec(BETRAYALS).close();
      cpSync(data, copy, { recursive: true });
    },
  });
  await letWork();
  // As a disk does that only pretended to write.
  await crash(node, {
    whileDown() {
      rmSync(data, { recursive: true });
      cpSync(copy, data, { recursive: true });
    },
  });
}
