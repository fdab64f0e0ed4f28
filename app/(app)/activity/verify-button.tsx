"use client";

import { useState } from "react";
import { api } from "@/app/_ui/api";
import { Banner } from "@/app/_ui/banner";
import { CopyField } from "@/app/_ui/copy-field";
import { Form } from "@/app/_ui/form";
import { SheetButton } from "@/app/_ui/sheet";
import { counted } from "@/app/_ui/words";
import type { AuditVerdict } from "@/lib/contracts/audit";

function Verification() {
  const [verdict, setVerdict] = useState<AuditVerdict>();
  if (!verdict) {
    const verify = () => api<AuditVerdict>("GET", "/v1/audit/verify").then(setVerdict);
    return <Form submit="Verify now" onSubmit={verify} refresh={false} />;
  }
  const entries = counted(verdict.entries, "entry", "entries");
  return verdict.ok ? (
    <>
      <Banner role="status" tone="go" title="The log is intact">
        {entries} checked. Keep the last hash elsewhere, to show later that the log still holds it.
      </Banner>
      <CopyField label="Last hash" value={verdict.head} />
    </>
  ) : (
    <Banner role="alert" tone="danger" title="The log was changed">
      {verdict.problem} Intact before that: {entries}. Compare it with a backup or an earlier export.
    </Banner>
  );
}

export const VerifyButton = () => (
  <SheetButton
    size="small"
    label="Verify"
    title="Verify the log"
    description="Each entry is chained to the one before it with the server’s secret, so a changed or missing entry shows."
  >
    {() => <Verification />}
  </SheetButton>
);
