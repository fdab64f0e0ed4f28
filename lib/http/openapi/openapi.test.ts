import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { routes, startAllstop } from "@/lib/testing/allstop";
import { compile, operationsIn } from "@/lib/testing/api-checker";
import { OTHER_ENDPOINTS } from "./other-endpoints";

const app = await startAllstop();
const document = await app.client().get("/v1/openapi.json");
const operations = operationsIn(document);

const served = Object.entries(routes).flatMap(([folder, handlers]) =>
  Object.entries(handlers).map(([method, { verb, options }]) => {
    return { name: `${method} ${folder.replace(/\[(\w+)\]/g, "{$1}")}`, verb, options };
  }),
);

test("the served document is valid OpenAPI 3.1", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
});

test("every schema in it is valid JSON Schema", () => {
  const schemas = new Set();
  JSON.stringify(operations, (key, value) => (key === "schema" ? void schemas.add(JSON.stringify(value)) : value));
  expect(schemas.size).toBeGreaterThan(100);
  for (const schema of schemas) compile(JSON.parse(schema));
});

test("it has every endpoint of the route files; one that is no verb needs a row in other-endpoints.ts", () => {
  const names = (endpoints) => endpoints.map(({ name }) => name).sort();
  expect(Object.keys(OTHER_ENDPOINTS).sort()).toEqual(names(served.filter(({ verb }) => !verb)));
  expect(operations.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(names(served));
});

test("every verb that answers JSON has an output schema, and every path's parameter is in its input", () => {
  const verbs = served.filter(({ verb }) => verb);
  expect(verbs.filter(({ verb, options }) => !verb.output && !options.present)).toEqual([]);
  for (const { name, verb } of verbs) {
    const { shape } = verb.input.def.in ?? verb.input;
    expect(shape, name).toBeDefined();
    for (const [, parameter] of name.matchAll(/{(\w+)}/g)) expect(Object.keys(shape), name).toContain(parameter);
  }
});

test("it says who may call, what is required, and what a missing field means", () => {
  const { post } = document.paths["/v1/actions"];
  const { required, properties } = post.requestBody.content["application/json"].schema;
  expect([post.description, post.security]).toEqual(["For: agent.", [{ token: [] }]]);
  expect(required).toEqual(["kind", "title", "preview"]);
  expect(properties.expires_in).toMatchObject({ type: "integer", minimum: 1, default: 259_200 });
  expect(properties.preview.properties.format).toMatchObject({ enum: ["plain", "markdown", "diff"], default: "plain" });
  expect(document.paths["/v1/guard/tool_call"].post.parameters).toMatchObject([{ name: "wait", in: "query" }]);
  expect(document.paths["/healthz"].get.security).toEqual([]);
});
