import type { CredentialKind } from "@/lib/contracts/people";
import { listCredentials } from "@/lib/features/people/list-credentials";
import { signedIn } from "@/lib/http/page-session";

export async function ownCredentials(kind: CredentialKind) {
  const { items } = await listCredentials(await signedIn(), {});
  return items.filter((credential) => credential.kind === kind);
}
