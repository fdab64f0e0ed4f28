import { type ReactNode, useState } from "react";
import { CodeField } from "@/app/_session/fields";
import { api } from "@/app/_ui/api";
import { buttonClass } from "@/app/_ui/button-look";
import { CopyField } from "@/app/_ui/copy-field";
import { Form } from "@/app/_ui/form";
import { QrCode } from "@/app/_ui/qr-code";
import type { OfferedSecret } from "@/lib/contracts/two-step";
import { RecoveryCodesForm } from "./recovery-codes-form";

/** `children` are the fields that prove who is asking. */
export function SetUpApp({ onDone, children }: { onDone: () => void; children: ReactNode }) {
  const [offer, setOffer] = useState<OfferedSecret>();
  if (!offer) {
    return (
      <Form
        submit="Continue"
        onSubmit={(proof) => api<OfferedSecret>("POST", "/v1/two-step/start", proof).then(setOffer)}
      >
        {children}
      </Form>
    );
  }
  return (
    <RecoveryCodesForm submit="Turn on" path="/v1/two-step/confirm" onDone={onDone}>
      <input type="hidden" name="ticket" value={offer.ticket} />
      <QrCode value={offer.uri} label="QR code for an authenticator app" />
      <a href={offer.uri} className={buttonClass({ variant: "quiet", size: "small", className: "-my-3" })}>
        Scan it, or open an app on this device
      </a>
      <CopyField label="Key, for typing in" value={offer.secret} />
      <CodeField inputMode="numeric" hint="The six digits that the app now shows." />
    </RecoveryCodesForm>
  );
}
