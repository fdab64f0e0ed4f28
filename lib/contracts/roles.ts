export const ROLES = ["owner", "admin", "security", "developer", "viewer"] as const;
export type Role = (typeof ROLES)[number];

/** Everyone who can stand behind a request. */
export type Caller = Role | "agent" | "pause_token" | "system" | "stranger";

const DECIDERS = ["owner", "admin", "security"] as const;
const STAFF = [...DECIDERS, "developer"] as const;

/** The one role table. Every verb names one of these rights. */
export const RIGHTS = {
  public: [...ROLES, "agent", "pause_token", "stranger"],
  read: ROLES,
  own_account: ROLES,
  /** People read everything; an agent reads only what is its own. */
  read_own: [...ROLES, "agent"],
  read_bodies: STAFF,
  read_own_bodies: [...STAFF, "agent"],
  pause: [...STAFF, "pause_token", "system"],
  /** What goes with being on call: making a pause token, giving a pause its reason. */
  respond: STAFF,
  stop: DECIDERS,
  resume: DECIDERS,
  decide: DECIDERS,
  drill: DECIDERS,
  manage_agents: DECIDERS,
  manage_people: ["owner", "admin"],
  manage_owners: ["owner"],
  act: ["agent"],
} as const satisfies Record<string, readonly Caller[]>;

export type Right = keyof typeof RIGHTS;

export const may = (caller: Caller, right: Right) => (RIGHTS[right] as readonly Caller[]).includes(caller);

export const rolesWith = (right: Right): Role[] => ROLES.filter((role) => may(role, right));
