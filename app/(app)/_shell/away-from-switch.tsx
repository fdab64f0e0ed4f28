"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

export const AwayFromSwitch = ({ children }: { children: ReactNode }) => (usePathname() === "/" ? null : children);
