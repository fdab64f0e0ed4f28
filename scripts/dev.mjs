// Next reloads pages by itself. The server bundle is rebuilt on change, and Node restarts it.
import { generateClients, install, serverBundle, serviceWorkerBundle } from "./steps.mjs";
import { run } from "./toolchain.mjs";

await install();
await generateClients();

const esbuild = await import("esbuild");
for (const options of [{ ...serverBundle, outdir: "dist/dev" }, serviceWorkerBundle]) {
  const context = await esbuild.context(options);
  await context.rebuild();
  await context.watch();
}

// Plain --watch follows every import, Next's own output too, and would restart the server at each page that compiles.
await run("node", ["--watch-path=dist/dev", "--watch-preserve-output", "--enable-source-maps", "dist/dev/server.js"], {
  env: { NODE_ENV: "development" },
});
process.exit();
