// Preloaded into a server, this keeps Next from ever finishing its start. The routes that a run uses serve before
// Next does, and loading it would take most of the time of a run that restarts hundreds of times.
const id = require.resolve("next");
require.cache[id] = { id, loaded: true, exports: () => ({ prepare: () => new Promise(() => {}) }) };

// Nor do most servers live long enough to gain from having Prisma's WebAssembly optimized.
require("node:v8").setFlagsFromString("--wasm-tiering-budget=200000000");
