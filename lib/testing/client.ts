// Talks to a running Allstop as its clients do. Feature tests, browser tests and the benchmark share it.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

export const PASSWORD = "correct horse battery staple";

export const unique = (prefix) => `${prefix}-${randomUUID().slice(0, 8)}`;

/** Resolves with the first truthy result of `probe`. */
export async function eventually(probe, seconds = 15, restMs = 20) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(restMs)) {
    const found = await probe();
    if (found) return found;
  }
  assert.fail(`Not within ${seconds} s: ${probe}`);
}

/** `send` gives `{status, body, text, headers}`; the shorthands require a 2xx. A string or a buffer goes as it is. */
export function client(origin, token?) {
  async function send(method, path, body?, init = {}) {
    const answer = await fetch(origin + path, {
      method,
      redirect: "manual",
      body: typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body,
      ...init,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...init.headers },
    });
    const text = await answer.text();
    const isJson = text && answer.headers.get("content-type")?.includes("json");
    return { status: answer.status, headers: answer.headers, text, body: isJson ? JSON.parse(text) : undefined };
  }
  const succeeding = (method) => async (path, body?) => {
    const answer = await send(method, path, body);
    assert.ok(answer.status < 300, `${method} ${path} gave ${answer.status}: ${answer.text.slice(0, 300)}`);
    return answer.body;
  };
  const [get, post, put, patch, remove] = ["GET", "POST", "PUT", "PATCH", "DELETE"].map(succeeding);
  const status = async (method, path, body?) => (await send(method, path, body)).status;
  return { token, send, status, get, post, put, patch, delete: remove };
}

/** Shorthands for what most tests do, given an owner's token. */
export function team(origin, ownerToken) {
  const owner = client(origin, ownerToken);
  return {
    origin,
    owner,
    client: (token?) => client(origin, token),
    async agent(fields = {}) {
      const { slug, key } = await owner.post("/v1/agents", { slug: unique("agent"), ...fields });
      const agent = client(origin, key);
      return {
        ...agent,
        slug,
        propose: (more = {}) =>
          agent.post("/v1/actions", { kind: "mail.send", title: unique("Mail"), preview: { body: "Hello" }, ...more }),
        guard: (tool, args = {}, more = {}) => agent.post("/v1/guard/tool_call", { tool, arguments: args, ...more }),
        /** A rule for this agent alone. */
        rule: (tool, access, more = {}) => owner.post("/v1/rules", { agent: slug, tool, access, ...more }),
      };
    },
    async person(role) {
      const email = `${unique(role)}@example.com`;
      const { code } = await owner.post("/v1/invites", { email, role });
      const { token } = await client(origin).post("/v1/invites/accept", { code, name: role, password: PASSWORD });
      const { id } = (await owner.get("/v1/people")).items.find((person) => person.email === email);
      return { ...client(origin, token), id, email };
    },
    decide: (id, decision, more = {}) => owner.post(`/v1/actions/${id}/decision`, { decision, ...more }),
    flip: (verb, target = {}) => owner.post(`/v1/switch/${verb}`, { reason: "A test", ...target }),
  };
}

export const OWNER = { name: "Sam", email: "sam@example.com", password: PASSWORD };

/** Makes the first owner of a new server. */
export async function setUpTeam(origin, code) {
  return team(origin, (await client(origin).post("/v1/setup", { code, ...OWNER })).token);
}
