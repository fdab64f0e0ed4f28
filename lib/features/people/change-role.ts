import { changeRoleInput, person } from "@/lib/contracts/people";
import { record } from "../audit/record";
import { refuse, verb } from "../verb";
import { keepAnOwner, mayManage, personView } from "./person";
import { changePerson } from "./person-change";

export const changeRole = verb({
  does: "change roles",
  right: "manage_people",
  input: changeRoleInput,
  output: person,
  async run(actor, { id, role }) {
    if (!mayManage(actor, role)) return refuse(actor, "make an owner");
    return changePerson(actor, id, async (tx, before) => {
      if (before.role === role) return personView(before);
      await keepAnOwner(tx.db, before);
      record(tx, actor, "person.role_changed", before.email, { detail: { from: before.role, to: role } });
      return personView(await tx.db.person.update({ where: { id }, data: { role } }));
    });
  },
});
