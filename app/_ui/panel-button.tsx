"use client";

import type { ComponentProps, ReactNode } from "react";
import { SheetButton } from "./sheet";

/** Opens a sheet whose content a server component rendered. */
export function PanelButton({
  children,
  ...sheet
}: Omit<ComponentProps<typeof SheetButton>, "children"> & { children: ReactNode }) {
  return <SheetButton {...sheet}>{() => children}</SheetButton>;
}
