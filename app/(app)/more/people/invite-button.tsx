"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import type { z } from "zod";
import { EmailField } from "@/app/_session/fields";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { CopyField } from "@/app/_ui/copy-field";
import { Form } from "@/app/_ui/form";
import { SheetButton } from "@/app/_ui/sheet";
import { ClockTime } from "@/app/_ui/time";
import type { createdInvite } from "@/lib/contracts/people";
import type { Role } from "@/lib/contracts/roles";
import { RolePicker } from "./role-picker";

type NewInvite = z.output<typeof createdInvite>;

function Invitation({ roles, onDone }: { roles: Role[]; onDone: () => void }) {
  const [invite, setInvite] = useState<NewInvite>();
  return (
    <Form
      submit="Make the link"
      onSubmit={(fields) => api<NewInvite>("POST", "/v1/invites", fields).then(setInvite)}
      result={
        invite && (
          <>
            <p>
              Send this link to {invite.email} yourself: Allstop sends no email. It works once, until{" "}
              <ClockTime at={invite.expires_at} />.
            </p>
            <CopyField label="Invite link" value={invite.url} />
            <Button size="large" variant="primary" onClick={onDone}>
              Done
            </Button>
          </>
        )
      }
    >
      <EmailField label="Their email" autoComplete="off" />
      <RolePicker roles={roles} initial="developer" />
    </Form>
  );
}

export const InviteButton = ({ roles }: { roles: Role[] }) => (
  <SheetButton
    variant="primary"
    size="small"
    label={
      <>
        <Plus size={18} /> Invite
      </>
    }
    title="Invite someone"
    draft={{ name: "invite" }}
  >
    {(close) => <Invitation roles={roles} onDone={close} />}
  </SheetButton>
);
