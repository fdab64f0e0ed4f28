import { z } from "zod";
import { nothing } from "@/lib/contracts/fields";
import { person } from "@/lib/contracts/people";
import { may } from "@/lib/contracts/roles";
import { reader } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { personView } from "./person";

export const listPeople = verb({
  does: "see who has access",
  right: "read",
  input: nothing,
  output: z.object({ items: z.array(person) }),
  async run(actor) {
    const rows = await reader().person.findMany({ orderBy: { id: "desc" } });
    const manages = may(actor.role, "manage_people");
    return {
      items: rows.map((row) => ({ ...personView(row), two_step: manages ? row.totpSecret !== null : undefined })),
    };
  },
});
