import { KeyRound } from "lucide-react";
import { EmptyState } from "@/app/_ui/empty-state";
import { Screen } from "@/app/_ui/screen";
import { CredentialList } from "../_credentials/credential-list";
import { NewTokenButton } from "../_credentials/new-token-button";
import { ownCredentials } from "../_credentials/own-credentials";
import { BACK_TO_MORE } from "../back";

export const metadata = { title: "Personal tokens" };

export default async function TokensPage() {
  const tokens = await ownCredentials("personal_token");
  return (
    <Screen
      title="Personal tokens"
      back={BACK_TO_MORE}
      subtitle="A token can do all that your role can. Never give one to an agent."
      action={<NewTokenButton path="/v1/tokens" placeholder="Deploy script" />}
    >
      {tokens.length ? (
        <CredentialList credentials={tokens} />
      ) : (
        <EmptyState icon={KeyRound} title="No tokens yet">
          Make one, and have your script send it as <code>Authorization: Bearer</code>.
        </EmptyState>
      )}
    </Screen>
  );
}
