import type { Role } from "@/lib/contracts/roles";

export const ROLE_WORDS: Record<Role, string> = {
  owner: "An owner can do everything, and make other owners.",
  admin: "An admin can stop, resume and approve, and manages agents, people and settings.",
  security: "Security can stop, resume and approve, and manages agents.",
  developer: "A developer can read everything and pause, but cannot resume or approve.",
  viewer: "A viewer can watch, and sees no previews or arguments.",
};
