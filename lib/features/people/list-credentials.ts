import { z } from "zod";
import { toSeconds, toSecondsIfSet } from "@/lib/contracts/fields";
import { type CredentialKind, credential, credentialsQuery } from "@/lib/contracts/people";
import { reader } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { stillValid } from "./find-actor";
import { findPerson } from "./person";
import { checkMayHandleCredentials } from "./person-change";

export const listCredentials = verb({
  does: "see devices and tokens",
  right: "own_account",
  input: credentialsQuery,
  output: z.object({ items: z.array(credential) }),
  async run(actor, { person: personId = actor.id }) {
    await checkMayHandleCredentials(actor, await findPerson(reader(), personId));
    const rows = await reader().credential.findMany({ where: { personId, ...stillValid() }, orderBy: { id: "desc" } });
    const items = rows.map((row) => ({
      id: row.id,
      kind: row.kind as CredentialKind,
      name: row.name,
      current: row.id === actor.credentialId,
      created_at: toSeconds(row.createdAt),
      last_used_at: toSecondsIfSet(row.lastUsedAt),
    }));
    return { items };
  },
});
