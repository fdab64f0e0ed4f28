"use client";

import { LifeBuoy, QrCode, ShieldOff } from "lucide-react";
import { CodeField, PasswordField } from "@/app/_session/fields";
import { api } from "@/app/_ui/api";
import { Form } from "@/app/_ui/form";
import { List } from "@/app/_ui/list";
import { SheetRow } from "@/app/_ui/sheet-row";
import { counted } from "@/app/_ui/words";
import type { TwoStepStatus } from "@/lib/contracts/two-step";
import { RecoveryCodesForm } from "./recovery-codes-form";
import { SetUpApp } from "./set-up-app";

export function TwoStepRows({ status, email }: { status: TwoStepStatus; email: string }) {
  const proof = (
    <>
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <PasswordField />
      {status.on && <CodeField />}
    </>
  );
  return (
    <List>
      <SheetRow
        icon={QrCode}
        title="Set up an app"
        detail={status.on ? "In place of the present one" : "Any that shows six-digit codes"}
      >
        {(close) => <SetUpApp onDone={close}>{proof}</SetUpApp>}
      </SheetRow>
      {status.on && (
        <SheetRow
          icon={LifeBuoy}
          tone={status.recovery_codes_left < 3 ? "warn" : "plain"}
          title="New recovery codes"
          detail={`${counted(status.recovery_codes_left, "code")} left`}
          description="The old ones stop working."
        >
          {(close) => (
            <RecoveryCodesForm submit="Make new codes" path="/v1/two-step/recovery-codes" onDone={close}>
              {proof}
            </RecoveryCodesForm>
          )}
        </SheetRow>
      )}
      {status.on && !status.required && (
        <SheetRow icon={ShieldOff} tone="danger" title="Turn it off" description="Your password is then enough.">
          {(close) => (
            <Form
              submit="Turn off"
              variant="danger"
              onSubmit={(fields) => api("POST", "/v1/two-step/off", fields)}
              onDone={close}
            >
              {proof}
            </Form>
          )}
        </SheetRow>
      )}
    </List>
  );
}
