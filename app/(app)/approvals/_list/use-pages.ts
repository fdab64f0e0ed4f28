import { useEffect, useMemo, useState } from "react";
import { api } from "@/app/_ui/api";
import { withQuery } from "@/app/_ui/query";
import { type Page, type Summary, summariesOf } from "./summary";

async function extend(page: Page<Summary>, times: number, agent?: string): Promise<Page<Summary>> {
  if (!times || !page.next_cursor) return page;
  const path = withQuery("/v1/actions", { status: "pending", agent, cursor: page.next_cursor });
  const older = summariesOf(await api("GET", path));
  return extend({ ...older, items: [...page.items, ...older.items] }, times - 1, agent);
}

/** The first page, and as many older ones as were asked for. Those are read again whenever the first one is. */
export function usePages(ofAll: Page<Summary>, agent?: string) {
  const first = useMemo(
    () => (agent ? { ...ofAll, items: ofAll.items.filter((call) => call.agent === agent) } : ofAll),
    [ofAll, agent],
  );
  // One agent's share of the first page may be nothing, so a page of its own follows unasked.
  const [wanted, setWanted] = useState({ older: agent ? 1 : 0 });
  const [loaded, setLoaded] = useState<{ page: Page<Summary>; wanted: object }>();
  const [error, setError] = useState<string>();

  useEffect(() => {
    if (!wanted.older) return;
    let isCurrent = true;
    setError(undefined);
    extend(first, wanted.older, agent).then(
      (page) => isCurrent && setLoaded({ page, wanted }),
      () => isCurrent && setError("Older calls could not be loaded. Check your connection and try again."),
    );
    return () => {
      isCurrent = false;
    };
  }, [first, wanted, agent]);

  return {
    page: loaded?.page ?? first,
    error,
    isLoading: wanted.older > 0 && loaded?.wanted !== wanted && !error,
    showOlder: () => setWanted({ older: wanted.older + (error ? 0 : 1) }),
  };
}
