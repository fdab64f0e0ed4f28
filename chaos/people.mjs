// What the people do.
import { setTimeout as sleep } from "node:timers/promises";

const senderFor =
  ({ site, history, dice }) =>
  (...request) =>
    history.send(dice.oneOf(site.nodes), site.owner.token, ...request);

/** Works through the inbox. Two of them race for the same cards. */
export async function decide(context) {
  const [send, { dice, signal }] = [senderFor(context), context];
  while (!signal.aborted) {
    const { items = [] } = (await send({ op: "inbox" }, "GET", "/v1/actions?status=pending&limit=10")).body;
    await Promise.all(
      items.map(({ id }) => {
        const decision = dice.chance(0.85) ? "approve" : "reject";
        return send({ op: decision, id }, "POST", `/v1/actions/${id}/decision`, { decision });
      }),
    );
    await sleep(200);
  }
}

/** Holds one scope and resumes it, over and over. Nobody else touches that scope. */
export async function operate(target, context) {
  const [send, { site, dice, signal }] = [senderFor(context), context];
  const covered = ({ slug, tags }) => (target.agent ? slug === target.agent : !target.tag || tags.includes(target.tag));
  const facts = { scope: JSON.stringify(target), covers: site.agents.filter(covered).map(({ slug }) => slug) };
  const flip = (op, hold_id) =>
    send({ op, ...facts, hold: hold_id }, "POST", `/v1/switch/${op}`, { ...target, hold_id, reason: "Chaos" });

  while (!signal.aborted) {
    await sleep(dice.between(300, 2500));
    // Naming a hold that never was brings the name of the one that is there.
    let hold = (await flip(dice.chance(0.85) ? "pause" : "stop")).body.hold_id ?? "unknown";
    // Some holds last long enough to meet a restart.
    await sleep(dice.chance(0.15) ? dice.between(1500, 4000) : dice.between(50, 400));
    while (hold && !signal.aborted) {
      const { isServed, status, body } = await flip("resume", hold);
      if (isServed) hold = status === 409 ? body.hold_id : undefined;
    }
  }
}
