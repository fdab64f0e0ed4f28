import { z } from "zod";
import { nothing, toSeconds } from "@/lib/contracts/fields";
import { may } from "@/lib/contracts/roles";
import { slackLink } from "@/lib/contracts/slack";
import { reader } from "@/lib/platform/runtime";
import { verb } from "../verb";

export const listLinks = verb({
  does: "see linked Slack accounts",
  right: "own_account",
  input: nothing,
  output: z.object({ items: z.array(slackLink) }),
  async run(actor) {
    const rows = await reader().slackLink.findMany({
      where: { personId: may(actor.role, "manage_people") ? undefined : actor.id },
      include: { person: true },
      orderBy: { linkedAt: "desc" },
    });
    const items = rows.map(({ person, name, userId, linkedAt }) => ({
      id: person.id,
      email: person.email,
      slack_name: name,
      slack_user_id: userId,
      linked_at: toSeconds(linkedAt),
    }));
    return { items };
  },
});
