// The SQL between two schemas, from the WebAssembly build of Prisma's schema engine, which needs no download.
// This is an internal Prisma API, which is why both packages are pinned.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";

const folder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, "schema_engine_bg.wasm")), {
  "./schema_engine_bg.js": bindings,
});
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

/** The engine insists on a connection, which comparing two texts never uses. */
function idleAdapter(provider) {
  const identity = { provider, adapterName: "idle" };
  const idle = async () => {};
  const connect = async () => ({
    ...identity,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => 0,
    executeScript: idle,
    startTransaction: idle,
    dispose: idle,
  });
  return bindMigrationAwareSqlAdapterFactory({ ...identity, connect, connectToShadowDb: connect });
}

/** `from` is undefined for an empty database. */
export async function schemaDiff(provider, from, to) {
  const target = (content) =>
    content ? { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] } : { tag: "empty" };
  const datamodels = [["schema.prisma", to]];
  const engine = await bindings.SchemaEngine.new({ datamodels }, () => {}, idleAdapter(provider));
  const filters = { externalTables: [], externalEnums: [] };
  return (await engine.diff({ from: target(from), to: target(to), script: true, exitCode: null, filters })).stdout;
}
