// What a run works against. All of it is started here, on loopback, and removed when the process exits.
import { setUpTeam } from "../lib/testing/client.ts";
import { startOutside } from "../lib/testing/outside.ts";
import { startRelay } from "../lib/testing/relay.ts";
import { startServer } from "../lib/testing/server-process.ts";
import { startPostgres } from "../scripts/postgres.mjs";
import { smallDisk } from "./small-disk.mjs";

const AGENTS = 6;

async function startNode(name, disk, cluster) {
  const databaseLine = cluster && (await startRelay(cluster.url));
  const env = {
    ALLSTOP_DATA_DIR: `${disk.folder}/${name}`,
    DATABASE_URL: databaseLine?.url ?? "",
    ALLSTOP_SECRET: "the secret of a run that is thrown away",
  };
  const server = await startServer(env);
  function restart({ withPages }) {
    env.NODE_OPTIONS = withPages ? "" : "--require ./chaos/without-pages.cjs";
    return server.start();
  }
  process.prependListener("exit", () => void server.stop("SIGKILL"));
  const clientLine = await startRelay(server.origin);
  return { name, life: 0, lastWrite: 0, server, restart, url: clientLine.url, clientLine, databaseLine };
}

async function addAgent(team, outside, number) {
  const tags = number < AGENTS / 2 ? ["red"] : [];
  const { slug, token, rule } = await team.agent({ slug: `agent-${number}`, tags });
  // Every hold of a run is an operator's, so that the checker knows when each was lifted.
  await team.owner.patch(`/v1/agents/${slug}/brake`, { repeats: null, held_per_hour: null });
  await team.owner.post("/v1/destinations", { name: slug, url: `${outside.origin}/${slug}` });
  await rule("search", "allow", { reversibility: "read" });
  await rule(`outbox.${slug}`, "allow", { reversibility: "reversible" });
  return { slug, token, tags };
}

/** One server on SQLite, or two on PostgreSQL. Undefined where PostgreSQL is wanted and not installed. */
export async function startSite(database) {
  const isShared = database === "postgres";
  const disk = smallDisk({ mayLimit: !isShared });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  let cluster;
  try {
    cluster = isShared ? await startPostgres(disk.folder) : undefined;
  } finally {
    // Now, so that the cluster is stopped before its disk goes.
    process.on("exit", disk.remove);
  }
  if (isShared && !cluster) return undefined;

  const nodes = await Promise.all((isShared ? ["a", "b"] : ["a"]).map((name) => startNode(name, disk, cluster)));
  const [team, outside] = [await setUpTeam(nodes[0].server.origin, "code"), await startOutside()];
  const agents = [];
  for (let number = 0; number < AGENTS; number++) agents.push(await addAgent(team, outside, number));
  return { disk, cluster, nodes, owner: team.owner, outside, agents };
}
