import { readdirSync } from "node:fs";
import { expect, test } from "./fixtures";

// Feature tests find the route files through another bundler than the one that builds the server.
test("the built server describes every route file", async ({ app }) => {
  const { paths } = await app.client().get("/v1/openapi.json");
  const folders = readdirSync("app", { recursive: true })
    .map((file) => /^(.*)\/route\.ts$/.exec(`/${file}`)?.[1])
    .filter((folder) => folder && !folder.includes("[..."));
  expect(Object.keys(paths).sort()).toEqual(folders.map((folder) => folder.replace(/\[(\w+)\]/g, "{$1}")).sort());
  expect(Object.values(paths).filter((methods) => Object.keys(methods).length === 0)).toEqual([]);
});
