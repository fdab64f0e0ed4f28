import { buildServer } from "./steps.mjs";

await buildServer();
await import("../dist/backup.js");
