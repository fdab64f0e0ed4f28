import { useEffect, useState } from "react";

/** Longer than a double tap, so that a tap meant for what was here before cannot approve. */
const ARMING_MS = 600;

/** False for a moment after the first render, and after each change of `revision`. */
export function useArmed(revision = 0): boolean {
  const [armedFor, setArmedFor] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(setArmedFor, ARMING_MS, revision);
    return () => clearTimeout(timer);
  }, [revision]);
  return armedFor === revision;
}
