import {
  Bot,
  Check,
  Headset,
  Inbox,
  KeyRound,
  ListChecks,
  type LucideIcon,
  Power,
  Send,
  Settings,
  ShieldX,
  Siren,
  SlidersHorizontal,
  Timer,
  Users,
  X,
} from "lucide-react";
import type { Look } from "@/app/_ui/badge";
import { STATE_LOOKS } from "@/app/_ui/state-looks";
import type { AuditEvent } from "@/lib/contracts/audit";

type GroupOf<Event> = Event extends `${infer Group}.${string}` ? Group : never;
type Group = GroupOf<AuditEvent>;

/** By the part of an event's name before its dot. */
export const EVENT_GROUPS: Record<Group, { label: string; icon: LucideIcon }> = {
  switch: { label: "Switch", icon: Power },
  call: { label: "Calls", icon: Inbox },
  handoff: { label: "Hand-offs", icon: Headset },
  outbox: { label: "Outbox", icon: Send },
  incident: { label: "Incidents", icon: Siren },
  drill: { label: "Drills", icon: Timer },
  rule: { label: "Rules", icon: ListChecks },
  control: { label: "Controls", icon: SlidersHorizontal },
  agent: { label: "Agents", icon: Bot },
  person: { label: "People", icon: Users },
  access: { label: "Access", icon: KeyRound },
  settings: { label: "Settings", icon: Settings },
};

type EventLook = Partial<Pick<Look, "icon" | "tone">>;

/** The events that someone scanning the log looks for. */
const STANDING_OUT: Partial<Record<AuditEvent, EventLook>> = {
  "switch.paused": STATE_LOOKS.paused,
  "switch.stopped": STATE_LOOKS.stopped,
  "switch.resumed": STATE_LOOKS.running,
  "call.approved": { icon: Check, tone: "go" },
  "call.denied": { icon: X, tone: "danger" },
  "drill.failed": { icon: Timer, tone: "danger" },
  "access.refused": { icon: ShieldX, tone: "danger" },
  "access.second_step_failed": { icon: ShieldX, tone: "danger" },
  "access.sign_in_failed": { icon: ShieldX, tone: "danger" },
};

export const eventLook = (event: string): EventLook =>
  STANDING_OUT[event as AuditEvent] ?? { icon: EVENT_GROUPS[event.split(".")[0] as Group]?.icon };
