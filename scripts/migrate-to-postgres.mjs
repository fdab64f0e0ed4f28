import { buildServer } from "./steps.mjs";

await buildServer();
await import("../dist/migrate-to-postgres.js");
