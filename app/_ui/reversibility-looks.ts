import { Eye, RotateCcw, TriangleAlert } from "lucide-react";
import type { Reversibility } from "@/lib/contracts/calls";
import type { Look } from "./badge";

export const REVERSIBILITY_LOOKS: Record<Reversibility | "unclassified", Look> = {
  read: { label: "Only reads", tone: "go", icon: Eye },
  reversible: { label: "Can be undone", tone: "go", icon: RotateCcw },
  partial: { label: "Can be partly undone", tone: "warn", icon: RotateCcw },
  irreversible: { label: "Cannot be undone", tone: "danger", icon: TriangleAlert },
  unclassified: { label: "Assume it cannot be undone", tone: "warn", icon: TriangleAlert },
};
