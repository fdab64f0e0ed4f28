"use client";

import { WifiOff } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useState, useTransition } from "react";
import { watchChanges } from "./watch-changes";

/** Keeps every screen up to date, and says so when it cannot. */
export function Live({ version }: { version: string }) {
  const router = useRouter();
  const [firstVersion] = useState(version);
  const [reachable, setReachable] = useState(true);
  const [stale, setStale] = useState(false);
  const [refreshing, startRefresh] = useTransition();

  useEffect(
    () => watchChanges(firstVersion, { onChange: () => setStale(true), onReach: setReachable }),
    [firstVersion],
  );

  // One refresh at a time, and none without a server: Next answers a failed one by reloading, which loses edits.
  useEffect(() => {
    if (!stale || refreshing || !reachable) return;
    setStale(false);
    startRefresh(router.refresh);
  }, [stale, refreshing, reachable, router]);

  // Reading the session renews its cookie. A failure leaves the old one in place until the next start.
  useEffect(() => void fetch("/api/auth/session").catch(() => {}), []);

  if (reachable) return null;
  return (
    <p
      role="alert"
      data-unknown
      className="gutter flex min-h-11 items-center justify-center gap-2 bg-ink py-1 font-semibold text-inverse text-sm"
    >
      <WifiOff size={16} />
      Cannot reach Allstop. State unknown.
    </p>
  );
}
