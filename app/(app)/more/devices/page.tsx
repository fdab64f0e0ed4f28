import { Screen } from "@/app/_ui/screen";
import { CredentialList } from "../_credentials/credential-list";
import { ownCredentials } from "../_credentials/own-credentials";
import { BACK_TO_MORE } from "../back";
import { PairButton } from "./pair-button";

export const metadata = { title: "Devices" };

export default async function DevicesPage() {
  const devices = await ownCredentials("device");
  return (
    <Screen
      title="Devices"
      back={BACK_TO_MORE}
      subtitle="A device stays signed in until it has gone unused for 90 days."
      action={<PairButton devices={devices} />}
    >
      <CredentialList credentials={devices} />
    </Screen>
  );
}
