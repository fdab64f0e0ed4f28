// Holds real requests and answers to the OpenAPI document.
import Ajv from "ajv/dist/2020";
import { expect } from "vitest";

const ajv = new Ajv({ validateFormats: false, allowUnionTypes: true, strictTypes: false, allErrors: true });

export const compile = (schema) => ajv.compile(schema);

export const operationsIn = (document) =>
  Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );

export function apiChecker(document) {
  // A fixed path wins over one with a parameter.
  const operations = operationsIn(document).sort((a, b) => a.path.includes("{") - b.path.includes("{"));
  const succeeded = new Set();

  function mustFit(schema, value, what) {
    const fits = compile(schema);
    expect(fits(value) ? [] : fits.errors, `${what}: ${JSON.stringify(value)?.slice(0, 300)}`).toEqual([]);
  }

  /** Sends a request, and resolves with the answer's body. It must succeed unless `status` names another outcome. */
  async function call(client, line, body?, status?) {
    const [method, url] = line.split(" ");
    const { pathname, searchParams } = new URL(url, "http://allstop");
    const operation = operations.find(
      (each) => each.method === method && new RegExp(`^${each.path.replace(/{\w+}/g, "[^/]+")}$`).test(pathname),
    );
    const answer = await client.send(method, url, body);
    expect(status ? answer.status === status : answer.status < 300, `${line}: ${answer.text}`).toBe(true);

    const { responses, requestBody, parameters } = operation;
    const refusal = answer.status >= 400 && document.components.responses.Refusal;
    const described = responses[answer.status] ?? (refusal || responses["2XX"]);
    expect(described, `${line} gave ${answer.status}`).toBeDefined();
    const schema = described.content?.["application/json"]?.schema;
    if (schema) mustFit(schema, answer.body, `The answer to ${line}`);
    else expect(answer.text === "", `The answer to ${line}`).toBe(!described.content);
    if (refusal) return answer.body;

    expect(parameters.map(({ name }) => name)).toEqual(expect.arrayContaining([...searchParams.keys()]));
    if (body) {
      const taken = requestBody.content["application/json"].schema;
      mustFit({ ...taken, ...(taken.properties && { additionalProperties: false }) }, body, `The body of ${line}`);
    } else expect(requestBody?.required, `${line} needs no body`).toBeFalsy();
    succeeded.add(`${method} ${operation.path}`);
    return answer.body;
  }

  return { call, succeeded };
}
