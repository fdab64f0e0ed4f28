import { Ban, Check, Hand, ScanSearch } from "lucide-react";
import type { Look } from "@/app/_ui/badge";
import type { Access } from "@/lib/contracts/rules";

export const ACCESS_LOOKS: Record<Access, Look> = {
  allow: { label: "Allow", tone: "go", icon: Check },
  review: { label: "Review", tone: "info", icon: ScanSearch },
  ask: { label: "Ask first", tone: "warn", icon: Hand },
  deny: { label: "Deny", tone: "danger", icon: Ban },
};

/** Only these let a call through, so only they have trusted sources and a limit. */
export const letsThrough = (access: Access) => access === "allow" || access === "review";
