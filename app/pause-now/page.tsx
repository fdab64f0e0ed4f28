import { redirect } from "next/navigation";
import { PauseButton } from "@/app/_switch/pause-button";
import { ButtonLink } from "@/app/_ui/button-link";
import { LoneScreen } from "@/app/_ui/lone-screen";
import { mayPause } from "@/lib/contracts/actor";
import { signedIn } from "@/lib/http/page-session";

export const metadata = { title: "Pause" };

export default async function PauseNowPage() {
  const me = await signedIn();
  if (!mayPause(me)) redirect("/");
  return (
    <LoneScreen title="Pause every agent" intro="From the next call on, no agent is told yes. Nothing is lost.">
      <PauseButton next="/" round />
      <ButtonLink href="/" variant="quiet">
        Go to the switch
      </ButtonLink>
    </LoneScreen>
  );
}
