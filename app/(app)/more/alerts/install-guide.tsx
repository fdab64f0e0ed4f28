import { KeyRound, Share, SquarePlus } from "lucide-react";
import { List, Row, Section } from "@/app/_ui/list";

export const InstallGuide = () => (
  <Section
    title="On an iPhone or iPad"
    footer="This needs iOS 16.4 or later. Alerts there have no buttons: a tap opens the call."
  >
    <List>
      <Row icon={Share} title="1. In Safari, tap Share" detail="It may be inside the ••• menu." />
      <Row icon={SquarePlus} title="2. Tap Add to Home Screen" detail="Then open Allstop from its new icon." />
      <Row
        icon={KeyRound}
        title="3. Sign in and turn alerts on"
        detail="A pairing code from More saves typing your password."
      />
    </List>
  </Section>
);
