"use client";

import { ShieldCheck, ShieldOff, UserX } from "lucide-react";
import { leaveFor } from "@/app/_session/session";
import { api } from "@/app/_ui/api";
import { Form } from "@/app/_ui/form";
import { List } from "@/app/_ui/list";
import { SheetRow } from "@/app/_ui/sheet-row";
import { capitalized } from "@/app/_ui/words";
import type { Person } from "@/lib/contracts/people";
import type { Role } from "@/lib/contracts/roles";
import { RolePicker } from "../role-picker";

export function PersonRows({ person, roles, isMe }: { person: Person; roles: Role[]; isMe: boolean }) {
  const path = `/v1/people/${person.id}`;
  const remove = () => api("DELETE", path).then(() => leaveFor("/more/people"));
  return (
    <List>
      <SheetRow
        icon={ShieldCheck}
        title="Change the role"
        detail={capitalized(person.role)}
        description="It takes effect on their next request."
      >
        {(close) => (
          <Form submit="Save role" onSubmit={({ role }) => api("PUT", path, { role })} onDone={close}>
            <RolePicker roles={roles} initial={person.role} />
          </Form>
        )}
      </SheetRow>
      {person.two_step && !isMe && (
        <SheetRow
          icon={ShieldOff}
          title="Reset two-step sign-in"
          detail="For a lost phone"
          description={`The password of ${person.email} is then enough to sign in, so be sure that it is they who ask. If the phone was signed in, revoke it too.`}
        >
          {(close) => (
            <Form submit="Reset" variant="danger" onSubmit={() => api("DELETE", `${path}/two-step`)} onDone={close} />
          )}
        </SheetRow>
      )}
      <SheetRow
        icon={UserX}
        tone="danger"
        title="Remove from Allstop"
        description={`The devices, tokens and invites of ${person.email} stop working at once, pause tokens too. What they did stays in the log.`}
      >
        {() => <Form submit="Remove" variant="danger" onSubmit={remove} refresh={false} />}
      </SheetRow>
    </List>
  );
}
