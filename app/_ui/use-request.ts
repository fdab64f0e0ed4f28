import { useRouter } from "next/navigation";
import { useState, useTransition } from "react";

/**
 * The state of one write. `run` does the work, refreshes the screen, and resolves to whether it succeeded.
 * `pending` lasts until the screen shows the result.
 */
export function useRequest({ refresh = true } = {}) {
  const router = useRouter();
  const [sending, setSending] = useState(false);
  const [refreshing, startRefresh] = useTransition();
  const [error, setError] = useState<string>();

  async function run(work: () => unknown): Promise<boolean> {
    setSending(true);
    setError(undefined);
    try {
      await work();
      if (refresh) startRefresh(router.refresh);
      return true;
    } catch (failure) {
      setError(failure instanceof Error ? failure.message : String(failure));
      return false;
    } finally {
      setSending(false);
    }
  }

  return { run, pending: sending || refreshing, error };
}
