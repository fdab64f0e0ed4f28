import { type Caller, may, type Role } from "./roles";

export interface PersonActor {
  kind: "person";
  id: string;
  name: string;
  email: string;
  role: Role;
  /** Their real role, while they owe the two-step sign-in that an owner requires. `role` is then "viewer". */
  withheldRole?: Role;
  /** The device or token that the request came with. Empty while the person is still getting one. */
  credentialId: string;
  channel: "web" | "api" | "slack";
}

export interface AgentActor {
  kind: "agent";
  /** The agent's slug. */
  name: string;
  /** Lets a request that waited check that its key is still the agent's. */
  keyHash: string;
}

export type Actor =
  | PersonActor
  | AgentActor
  | { kind: "pause_token"; name: string }
  | { kind: "system"; name: string }
  | { kind: "stranger"; name: string };

export const SYSTEM = { kind: "system", name: "Allstop" } as const satisfies Actor;
export const STRANGER = { kind: "stranger", name: "someone not signed in" } as const satisfies Actor;

export const callerOf = (actor: Actor): Caller => (actor.kind === "person" ? actor.role : actor.kind);

/** A withheld role keeps this one right, since nothing may stand between a person and a pause. */
export const mayPause = (actor: Actor) =>
  may((actor.kind === "person" && actor.withheldRole) || callerOf(actor), "pause");

/** How records name an actor. Display names are neither unique nor fixed, so a person is their email. */
export const signatureOf = (actor: Actor): string => (actor.kind === "person" ? actor.email : actor.name);
