import { buttonClass } from "./_ui/button-look";
import { LoneScreen } from "./_ui/lone-screen";

export default function NotFound() {
  return (
    <LoneScreen title="Nothing here" intro="The link may be mistyped or out of date.">
      <a href="/" className={buttonClass({ variant: "primary", size: "large" })}>
        Go to the switch
      </a>
    </LoneScreen>
  );
}
