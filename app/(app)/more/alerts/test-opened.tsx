"use client";

import { useEffect, useState } from "react";
import { api } from "@/app/_ui/api";
import { Banner, ErrorBanner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";

/** Where a tap on a test alert lands. The page tells the server, since Safari may show a push without the worker. */
export function TestOpened({ hasChecklist }: { hasChecklist: boolean }) {
  const [outcome, setOutcome] = useState<{ problem?: string }>();
  useEffect(() => {
    api("POST", "/v1/push/test/opened").then(
      () => setOutcome({}),
      (failure: Error) => setOutcome({ problem: failure.message }),
    );
  }, []);
  if (!outcome || outcome.problem) return <ErrorBanner message={outcome?.problem} />;
  const back = hasChecklist && (
    <ButtonLink href="/more/start" variant="raised" size="small">
      Getting started
    </ButtonLink>
  );
  return <Banner role="status" tone="go" title="The test reached this device" action={back} />;
}
