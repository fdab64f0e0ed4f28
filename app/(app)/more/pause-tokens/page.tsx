import { Pause } from "lucide-react";
import { notFound } from "next/navigation";
import { CopyField } from "@/app/_ui/copy-field";
import { EmptyState } from "@/app/_ui/empty-state";
import { Section } from "@/app/_ui/list";
import { Screen } from "@/app/_ui/screen";
import { may } from "@/lib/contracts/roles";
import { signedIn } from "@/lib/http/page-session";
import { linkTo } from "@/lib/platform/runtime";
import { CredentialList } from "../_credentials/credential-list";
import { NewTokenButton } from "../_credentials/new-token-button";
import { ownCredentials } from "../_credentials/own-credentials";
import { BACK_TO_MORE } from "../back";

export const metadata = { title: "Pause tokens" };

export default async function PauseTokensPage() {
  if (!may((await signedIn()).role, "respond")) notFound();
  const tokens = await ownCredentials("pause_token");
  return (
    <Screen
      title="Pause tokens"
      back={BACK_TO_MORE}
      subtitle="A pause token can pause and nothing else, with no sign-in."
      action={<NewTokenButton path="/v1/pause-tokens" placeholder="Home screen bookmark" />}
    >
      {tokens.length ? (
        <CredentialList credentials={tokens} />
      ) : (
        <EmptyState icon={Pause} title="No pause tokens yet">
          Make one and bookmark its link, which opens a page with one button.
        </EmptyState>
      )}
      <Section title="From a monitor or a shortcut">
        <CopyField
          label="Request"
          value={`curl -X POST ${linkTo("/admin/agents/pause")} \\\n  -H "Authorization: Bearer PASTE_THE_TOKEN"`}
        />
      </Section>
    </Screen>
  );
}
