"use client";

import { useState } from "react";
import { After } from "@/app/_ui/after";
import { api } from "@/app/_ui/api";
import { ErrorBanner } from "@/app/_ui/banner";
import { Button } from "@/app/_ui/button";
import { CopyField } from "@/app/_ui/copy-field";
import { Sheet } from "@/app/_ui/sheet";
import { TimeLeft } from "@/app/_ui/time";
import { useRequest } from "@/app/_ui/use-request";
import type { SlackLinkCode } from "@/lib/contracts/slack";

/** The screen follows changes, so the sheet goes with this button once the link is made. */
export function LinkButton() {
  const [code, setCode] = useState<SlackLinkCode>();
  const { run, pending, error } = useRequest({ refresh: false });
  const ask = () => run(() => api<SlackLinkCode>("POST", "/v1/slack/link-code").then(setCode));
  return (
    <>
      <Button variant="primary" aria-haspopup="dialog" pending={pending} onClick={ask}>
        Link my Slack account
      </Button>
      <ErrorBanner message={error} />
      {code && (
        <Sheet
          title="Link your Slack account"
          description="Send this in any Slack channel, outside a thread. Whoever sends it acts as you, so show it to nobody."
          onClose={() => setCode(undefined)}
        >
          <CopyField label="Command" value={code.command} />
          <p className="text-center text-sm text-soft">
            <After
              at={code.expires_at}
              before={
                <>
                  Works once, <TimeLeft at={code.expires_at} />
                </>
              }
            >
              It has expired. Close this and make another.
            </After>
          </p>
        </Sheet>
      )}
    </>
  );
}
