import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { CopyField } from "@/app/_ui/copy-field";
import { Form } from "@/app/_ui/form";
import type { RecoveryCodes } from "@/lib/contracts/two-step";

interface RecoveryCodesFormProps {
  /** The endpoint that takes the fields, and answers with recovery codes. */
  path: string;
  submit: string;
  onDone: () => void;
  children: ReactNode;
}

export function RecoveryCodesForm({ path, submit, onDone, children }: RecoveryCodesFormProps) {
  const [made, setMade] = useState<RecoveryCodes>();
  return (
    <Form
      submit={submit}
      onSubmit={(fields) => api<RecoveryCodes>("POST", path, fields).then(setMade)}
      result={
        made && (
          <>
            <p>Each of these stands in for the app’s code once. Keep them somewhere other than your phone.</p>
            <CopyField label="Recovery codes, shown only once" value={made.recovery_codes.join("\n")} />
            <Button size="large" variant="primary" onClick={onDone}>
              I have saved them
            </Button>
          </>
        )
      }
    >
      {children}
    </Form>
  );
}
