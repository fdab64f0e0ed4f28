import { buildServer } from "./steps.mjs";

await buildServer();
await import("../dist/restore.js");
