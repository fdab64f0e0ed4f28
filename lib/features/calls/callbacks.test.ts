import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually } from "@/lib/testing/client";

const app = await startAllstop();

test("a callback is signed, retried, and carries no content", async () => {
  await app.owner.patch("/v1/settings", { callback_origins: [`${app.outside.origin}/`] });
  const agent = await app.agent();
  const statuses = [500, 200];
  app.outside.answer("/hook", (response) => response.writeHead(statuses.shift()).end());
  const { id } = await agent.propose({ callback_url: `${app.outside.origin}/hook` });
  await app.decide(id, "approve");

  await eventually(() => statuses.length === 0);
  const [first, second] = app.outside.sentTo("/hook");
  const { secret } = await app.owner.get(`/v1/agents/${agent.slug}/callback-secret`);
  expect(new Webhook(secret).verify(second.body, second.headers)).toEqual({ event: "action.updated", action_id: id });
  expect(first.headers["webhook-id"]).toBe(second.headers["webhook-id"]);
  expect((await agent.get(`/v1/actions/${id}`)).status).toBe("approved");
});
