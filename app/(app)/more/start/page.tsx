import { Check, Circle, CircleDot } from "lucide-react";
import { Banner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { List, Row } from "@/app/_ui/list";
import { orNotFound } from "@/app/_ui/refusals";
import { RequestButton } from "@/app/_ui/request-button";
import { Screen } from "@/app/_ui/screen";
import { readFirstRun } from "@/lib/features/first-run/read-first-run";
import { signedIn } from "@/lib/http/page-session";
import { runtime } from "@/lib/platform/runtime";
import { TestButton } from "../alerts/test-button";
import { BACK_TO_MORE } from "../back";
import { OtherAddress } from "./other-address";
import { drillSoFar, progressOf, STEPS } from "./steps";

export const metadata = { title: "Getting started" };

export default async function StartPage() {
  const firstRun = await readFirstRun(await signedIn(), {}).catch(orNotFound);
  const { steps, hidden, address_problem, last_drill } = firstRun;
  const { all, next, tally } = progressOf(firstRun);
  return (
    <Screen title="Getting started" back={BACK_TO_MORE} subtitle={<p role="status">{tally}</p>}>
      {address_problem && (
        <Banner
          tone="warn"
          title="Push cannot work from this address"
          action={
            <ButtonLink href={STEPS.address.href} variant="raised" size="small">
              Get an HTTPS address
            </ButtonLink>
          }
        >
          {address_problem} Once you have another, set ALLSTOP_URL to it and restart.
        </Banner>
      )}
      {!address_problem && <OtherAddress url={runtime().config.url} />}
      {!next && (
        <Banner tone="go" title="You are set">
          An alert has reached your phone, and the switch is one tap from its home screen.
        </Banner>
      )}
      <List>
        {all.map((step) => (
          <Row
            key={step}
            href={STEPS[step].href}
            icon={steps[step] ? Check : step === next ? CircleDot : Circle}
            tone={steps[step] ? "go" : step === next ? "info" : "plain"}
            title={STEPS[step].title}
            detail={steps[step] ? "Done" : STEPS[step].detail}
            {...(step === "drill" && last_drill && drillSoFar(last_drill))}
          />
        ))}
      </List>
      {steps.alerts && !steps.push && <TestButton />}
      {next && (
        <RequestButton variant="quiet" request={["PATCH", "/v1/first-run", { hidden: !hidden }]}>
          {hidden ? "Show this on the Switch screen" : "Hide this from the Switch screen"}
        </RequestButton>
      )}
    </Screen>
  );
}
