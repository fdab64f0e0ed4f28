import { join } from "node:path";
import { defineConfig } from "vitest/config";

const root = join(import.meta.dirname, "../..");

export default defineConfig({
  root,
  resolve: { alias: { "@": root } },
  test: { include: ["e2e/package/*.test.ts"], testTimeout: 900_000, hookTimeout: 300_000 },
});
