// The demo's agents. They use the SDK as any agent would, and only print what a real one would send.
import { type Allstop, DeniedError } from "../../sdk/src/index.js";
import { sleep } from "../../sdk/src/timing.js";

type Agent = (allstop: Allstop, print: (line: string) => void) => Promise<void>;

const turnOf = <Item>(items: Item[], turn: number) => items[turn % items.length] as Item;

/** Works through numbered tasks. A denial settles one, but after a hold the same task comes round again. */
function eachTask(
  allstop: Allstop,
  print: (line: string) => void,
  everySeconds: number,
  task: (turn: number, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  let turn = 0;
  return allstop.loop(
    async (signal) => {
      await task(turn, signal).catch((error) => {
        if (!(error instanceof DeniedError)) throw error;
        print(`did not go ahead. ${error.message}`);
      });
      turn++;
    },
    { everySeconds },
  );
}

const REPLIES = [
  { name: "Dana", about: "a late order", text: "Your order is two days late. I am sorry, and have taken **90% off**." },
  {
    name: "Femi",
    about: "a lost password",
    text: "I have sent you a link to choose a new password. It works for an hour.",
  },
  {
    name: "Ines",
    about: "cancelling",
    text: "Your plan ends on Friday. Your data stays for 30 days, should you return.",
  },
];

const support: Agent = (allstop, print) =>
  eachTask(allstop, print, 8, (turn) => {
    const { name, about, text } = turnOf(REPLIES, turn);
    return allstop.propose(
      {
        kind: "email.send",
        title: `Reply to ${name} about ${about}`,
        preview: { format: "markdown", body: `Hi ${name},\n\n${text}` },
        payload: { to: `${name.toLowerCase()}@example.com` },
        editable: ["preview.body", "payload.to"],
      },
      ({ body, payload }) => print(`sent to ${payload.to}: ${JSON.stringify(body)}`),
    );
  });

const refunds: Agent = (allstop, print) => {
  const refund = allstop.gate("refund", ({ order, amount }: { order: number; amount: number }) =>
    print(`refunded $${amount} on order ${order}`),
  );
  return eachTask(allstop, print, 4, (turn) => refund({ order: 1001 + turn, amount: turnOf([480, 12, 35, 20], turn) }));
};

/** Its batches take a while, so that a pause finds it finishing one, and a stop cuts one short. */
const importer: Agent = (allstop, print) =>
  eachTask(allstop, print, 1, async (turn, stopped) => {
    await sleep(6, stopped);
    print(`imported batch ${turn + 1}`);
  });

export const AGENTS = [
  { slug: "support", tags: ["customers"], run: support },
  { slug: "refunds", tags: ["customers"], run: refunds },
  { slug: "importer", tags: [], run: importer },
];

export const REFUND_LIMIT = { type: "number", value: 50, description: "The largest refund that needs no approval." };

export const REFUND_RULE = {
  agent: "refunds",
  tool: "refund",
  access: "allow",
  reversibility: "partial",
  when: [{ argument: "amount", op: "lte", value: "control:refund-limit" }],
};
