import { useState } from "react";
import { Picker } from "@/app/_ui/field";
import { ROLE_WORDS } from "@/app/_ui/role-words";
import { capitalized } from "@/app/_ui/words";
import type { Role } from "@/lib/contracts/roles";

/** A form's `role`, with what the chosen one may do. */
export function RolePicker({ roles, initial }: { roles: Role[]; initial: Role }) {
  const [role, setRole] = useState(initial);
  return (
    <Picker
      label="Role"
      name="role"
      hint={ROLE_WORDS[role]}
      options={roles.map((value) => ({ value, label: capitalized(value) }))}
      value={role}
      onChange={(event) => setRole(event.target.value as Role)}
    />
  );
}
