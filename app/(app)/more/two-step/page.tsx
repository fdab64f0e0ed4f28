import { Banner } from "@/app/_ui/banner";
import { Screen } from "@/app/_ui/screen";
import { mayPause } from "@/lib/contracts/actor";
import { may } from "@/lib/contracts/roles";
import { listPeople } from "@/lib/features/people/list-people";
import { readTwoStep } from "@/lib/features/people/read-two-step";
import { signedIn } from "@/lib/http/page-session";
import { BACK_TO_MORE } from "../back";
import { RequireSection } from "./require-section";
import { TwoStepRows } from "./two-step-rows";

export const metadata = { title: "Two-step sign-in" };

export default async function TwoStepPage() {
  const me = await signedIn();
  const [status, people] = await Promise.all([readTwoStep(me, {}), listPeople(me, {})]);
  const lacking = people.items.filter((person) => !person.two_step).map((person) => person.email);
  return (
    <Screen
      title="Two-step sign-in"
      back={BACK_TO_MORE}
      subtitle="Signing in takes a code from an authenticator app as well as your password. Pausing never does."
    >
      {status.on ? (
        <Banner tone="go" title="It is on" />
      ) : status.required ? (
        <Banner tone="warn" title="An owner requires it">
          Until you set it up, you can only watch the switch{mayPause(me) && " and pause"}.
        </Banner>
      ) : (
        <Banner tone="plain" title="It is off" />
      )}
      <TwoStepRows status={status} email={me.email} />
      {may(me.role, "manage_owners") && <RequireSection status={status} lacking={lacking} />}
    </Screen>
  );
}
