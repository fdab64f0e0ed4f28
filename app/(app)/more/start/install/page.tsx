import { EllipsisVertical, SquarePlus } from "lucide-react";
import { List, Row, Section } from "@/app/_ui/list";
import { Screen } from "@/app/_ui/screen";
import { signedIn } from "@/lib/http/page-session";
import { runtime } from "@/lib/platform/runtime";
import { InstallGuide } from "../../alerts/install-guide";

export const metadata = { title: "Install the app" };

export default async function InstallPage() {
  await signedIn();
  return (
    <Screen
      title="Install the app"
      back={{ href: "/more/start", label: "Getting started" }}
      subtitle={`On your phone, open ${runtime().config.url}.`}
    >
      <InstallGuide />
      <Section title="On Android">
        <List>
          <Row icon={EllipsisVertical} title="1. In Chrome, open the menu" detail="It is beside the address." />
          <Row
            icon={SquarePlus}
            title="2. Tap Add to Home screen, then Install"
            detail="Then open Allstop from its new icon, and sign in if it asks."
          />
        </List>
      </Section>
    </Screen>
  );
}
