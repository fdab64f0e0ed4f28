// What the tests of the outbox and of incidents set up.
import { eventually, unique } from "./client";

export const SECRET = "sk_live_only/the+server=knows";

/** `app` is a team with an `outside`. */
export function outboxOf(app) {
  /** An agent, and a destination on the stand-in that a rule lets it send to. */
  async function setUp({ access = "allow", ...fields } = {}) {
    const [agent, name] = [await app.agent(), unique("crm")];
    const url = `${app.outside.origin}/${name}`;
    await app.owner.post("/v1/destinations", { name, url, headers: { Authorization: `Bearer ${SECRET}` }, ...fields });
    const rule = await agent.rule(`outbox.${name}`, access, { reversibility: "reversible" });
    return {
      agent,
      name,
      url,
      rule,
      queue: async (more = {}) => (await agent.post("/v1/outbox", { destination: name, body: { n: 1 }, ...more })).id,
      sent: () => app.outside.requests.filter((request) => request.url.startsWith(`/${name}`)),
      answer: (respond) => app.outside.answer(`/${name}`, respond),
    };
  }

  const item = (id) => app.owner.get(`/v1/outbox/${id}`);
  const reaches = (id, state) =>
    eventually(async () => {
      const found = await item(id);
      return found.state === state && found;
    });

  let bystander: Awaited<ReturnType<typeof setUp>>;
  /** Another agent's item goes all the way, so the sender has had its chance at everything older. */
  async function senderHasLooked() {
    bystander ??= await setUp();
    await reaches(await bystander.queue(), "sent");
  }

  return { setUp, item, reaches, senderHasLooked };
}
