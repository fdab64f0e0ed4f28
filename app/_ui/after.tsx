"use client";

import type { ReactNode } from "react";
import { useNow } from "./use-now";

/** Shows its children from the moment `at`, in Unix seconds, and `before` until then. */
export const After = ({ at, before, children }: { at: number; before?: ReactNode; children: ReactNode }) =>
  useNow((now) => now >= at) ? children : before;
