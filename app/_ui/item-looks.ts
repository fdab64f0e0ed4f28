import { CheckCheck, CircleHelp, Clock, Hourglass, Send, Snowflake, TriangleAlert, X } from "lucide-react";
import type { ItemState } from "@/lib/contracts/outbox";
import type { Look } from "./badge";

export const ITEM_LOOKS: Record<ItemState, Look> = {
  waiting: { label: "Needs approval", tone: "info", icon: Clock },
  queued: { label: "Queued", tone: "info", icon: Hourglass },
  frozen: { label: "Frozen", tone: "warn", icon: Snowflake },
  sending: { label: "Sending", tone: "info", icon: Send },
  sent: { label: "Sent", tone: "go", icon: CheckCheck },
  failed: { label: "Failed", tone: "danger", icon: TriangleAlert },
  unknown: { label: "Outcome unknown", tone: "warn", icon: CircleHelp },
  discarded: { label: "Discarded", tone: "plain", icon: X },
};
