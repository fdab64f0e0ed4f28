import type { PersonActor } from "@/lib/contracts/actor";
import { ROLES } from "@/lib/contracts/roles";
import { mayManage } from "@/lib/features/people/person";

/** Also the roles of the people whom `me` may change or remove. */
export const rolesToGive = (me: PersonActor) => ROLES.filter((role) => mayManage(me, role));
