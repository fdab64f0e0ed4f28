"use client";

import { Banner } from "@/app/_ui/banner";
import { useHydrated } from "@/app/_ui/use-hydrated";

/** The server has a good address, but only the browser knows whether it was opened at that one. */
export function OtherAddress({ url }: { url: string }) {
  if (!useHydrated() || location.origin === url) return null;
  return (
    <Banner tone={isSecureContext ? "info" : "warn"} title={`On your phone, open ${url}`}>
      {isSecureContext
        ? `This page is at ${location.origin}, but an app and its alerts stay with the address that it was installed from.`
        : `Push cannot work from ${location.origin}, because browsers allow it only over HTTPS.`}
    </Banner>
  );
}
