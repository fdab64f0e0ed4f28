import { errorBody, type JsonObject, jsonObject, nothing } from "@/lib/contracts/fields";
import { verb } from "@/lib/features/verb";
import { runtime } from "@/lib/platform/runtime";
import type { Endpoint } from "../route";
import { jsonSchemaOf } from "./json-schema";
import { otherOperation, verbOperation } from "./operation";
import { OTHER_ENDPOINTS } from "./other-endpoints";

/** The exports of each route file, by its folder under app/, such as "/v1/actions/[id]". */
type Routes = Record<string, Record<string, Endpoint>>;

const CONVENTIONS =
  "Times are Unix seconds. Answers may gain fields. A request with `wait` stays open until its answer changes. " +
  "An agent must treat any error, and silence, as a no.";

const idOf = (method: string, path: string) =>
  method.toLowerCase() +
  path
    .replace(/^\/v1/, "")
    .replaceAll("{", "by-")
    .replace(/[\W_]+(\w?)/g, (_, first: string) => first.toUpperCase());

function operationOf(method: string, path: string, endpoint: Endpoint, isClosed: boolean) {
  const other = OTHER_ENDPOINTS[`${method} ${path}`];
  const operation = endpoint.verb
    ? verbOperation(method, path, endpoint, endpoint.verb, isClosed)
    : other && otherOperation(path, other);
  return (
    operation && { operationId: idOf(method, path), tags: [path.replace(/^\/v1/, "").split("/")[1]], ...operation }
  );
}

export function openApiDocument(routes: Routes, { isClosed = false } = {}): JsonObject {
  const paths = Object.entries(routes).map(([folder, handlers]) => {
    const path = folder.replace(/\[(\w+)\]/g, "{$1}");
    const operations = Object.entries(handlers).map(([method, endpoint]) => [
      method.toLowerCase(),
      operationOf(method, path, endpoint, isClosed),
    ]);
    return [path, Object.fromEntries(operations)];
  });
  const refusal = {
    description: "A refusal or a failure. `code` is stable, and `message` names the cause.",
    content: { "application/json": { schema: jsonSchemaOf(errorBody, "output") } },
  };
  const token = { type: "http", scheme: "bearer", description: "An agent's key, a personal token or a pause token." };
  const document = {
    openapi: "3.1.0",
    info: { title: "Allstop", version: "1", description: CONVENTIONS, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: runtime().config.url }],
    paths: Object.fromEntries(paths),
    components: { securitySchemes: { token }, responses: { Refusal: refusal } },
  };
  return JSON.parse(JSON.stringify(document));
}

/** `files` loads each route file under app/, by its name. The document is made once, since anyone may ask for it. */
export function describeApi(files: Record<string, () => Promise<unknown>>) {
  let document: Promise<JsonObject> | undefined;
  async function describe() {
    const served = Object.entries(files).filter(([file]) => !file.includes("[..."));
    const routes = served.map(async ([file, load]) => [file.replace(/^\/app|\/route\.ts$/g, ""), await load()]);
    return openApiDocument(Object.fromEntries(await Promise.all(routes)));
  }
  return verb({
    does: "read this description of the API",
    right: "public",
    input: nothing,
    output: jsonObject,
    run() {
      document ??= describe();
      return document;
    },
  });
}
