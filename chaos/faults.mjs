import { setTimeout as sleep } from "node:timers/promises";

/** `whileDown` runs between the kill and the restart. */
export async function crash(node, { whileDown, withPages = false } = {}) {
  const exitCode = await node.server.stop("SIGKILL");
  if (exitCode !== null) throw new Error(`Node ${node.name} ended by itself:\n${node.server.output().slice(-3000)}`);
  node.life += 1;
  await whileDown?.();
  await node.restart({ withPages });
}

/** The faults that this site allows beside a crash, by name. Each has been put right by the time that it resolves. */
export function faultsOf({ nodes, disk, cluster }, dice) {
  const anyNode = () => dice.oneOf(nodes);
  const aWhile = (most) => sleep(dice.between(200, most));

  async function failDatabaseLine(mode) {
    const { databaseLine } = anyNode();
    databaseLine.set(mode);
    await aWhile(2500);
    databaseLine.set("open");
  }

  return {
    "clients cut off": () => anyNode().clientLine.cut(),
    "answers dropped": () => anyNode().clientLine.loseAnswers(),
    ...(disk.fill && {
      async "disk filled"() {
        const pid = nodes[0].server.pid();
        disk.fill(pid);
        await aWhile(4000);
        disk.free(pid);
        // PostgreSQL may shut down on a full disk, and then an operator has to start it.
        cluster?.start();
      },
    }),
    ...(cluster && {
      async "PostgreSQL crashed"() {
        cluster.stop("immediate");
        await aWhile(1500);
        cluster.start();
      },
      "database refused": () => failDatabaseLine("closed"),
      "database silent": () => failDatabaseLine("silent"),
      "database answers dropped": () => anyNode().databaseLine.loseAnswers(),
      async "node frozen"() {
        const pid = anyNode().server.pid();
        process.kill(pid, "SIGSTOP");
        await aWhile(4000);
        process.kill(pid, "SIGCONT");
      },
    }),
  };
}
