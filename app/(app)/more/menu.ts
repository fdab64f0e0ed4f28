import {
  Bell,
  Flag,
  KeyRound,
  ListChecks,
  type LucideIcon,
  MessageSquare,
  Pause,
  Send,
  Settings,
  ShieldCheck,
  Siren,
  SlidersHorizontal,
  Smartphone,
  Timer,
  Users,
} from "lucide-react";
import type { Right } from "@/lib/contracts/roles";

interface MenuRow {
  href: string;
  title: string;
  detail: string;
  icon: LucideIcon;
  /** Without it the row is left out. */
  right: Right;
}

/** The rows of More, by section. */
export const MENU: Record<string, MenuRow[]> = {
  Agents: [
    {
      href: "/more/access",
      title: "Access",
      detail: "Which tools run, ask first or never",
      icon: ListChecks,
      right: "read",
    },
    {
      href: "/more/controls",
      title: "Controls",
      detail: "Limits and modes that agents follow",
      icon: SlidersHorizontal,
      right: "read",
    },
    { href: "/more/outbox", title: "Outbox", detail: "What Allstop sends for them", icon: Send, right: "read" },
    { href: "/more/incidents", title: "Incidents", detail: "What ran before a stop", icon: Siren, right: "read" },
    { href: "/more/drills", title: "Drills", detail: "Test that a pause works", icon: Timer, right: "read" },
  ],
  Team: [
    { href: "/more/people", title: "People", detail: "Roles and invites", icon: Users, right: "read" },
    {
      href: "/more/slack",
      title: "Slack",
      detail: "Pause from chat, and post held calls",
      icon: MessageSquare,
      right: "read",
    },
    {
      href: "/more/settings",
      title: "Settings",
      detail: "The reviewer, callbacks and more",
      icon: Settings,
      right: "manage_people",
    },
  ],
  You: [
    {
      href: "/more/start",
      title: "Getting started",
      detail: "From a first agent to an alert on your phone",
      icon: Flag,
      right: "manage_agents",
    },
    { href: "/more/alerts", title: "Alerts", detail: "Hear of a waiting call at once", icon: Bell, right: "decide" },
    {
      href: "/more/devices",
      title: "Devices",
      detail: "Pair a phone, or sign one out",
      icon: Smartphone,
      right: "own_account",
    },
    {
      href: "/more/two-step",
      title: "Two-step sign-in",
      detail: "A code as well as your password",
      icon: ShieldCheck,
      right: "own_account",
    },
    {
      href: "/more/pause-tokens",
      title: "Pause tokens",
      detail: "A link that can only pause",
      icon: Pause,
      right: "respond",
    },
    {
      href: "/more/tokens",
      title: "Personal tokens",
      detail: "For scripts that act as you",
      icon: KeyRound,
      right: "own_account",
    },
  ],
};
