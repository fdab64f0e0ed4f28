import { buildServer } from "./steps.mjs";

await buildServer();
await import("../dist/reset-password.js");
