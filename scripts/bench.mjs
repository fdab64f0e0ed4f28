import { runHarness } from "./steps.mjs";

await runHarness("bench");
