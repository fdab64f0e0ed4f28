import { rolesWith } from "@/lib/contracts/roles";
import type { Prisma } from "@/lib/platform/runtime";
import { stillValid } from "../people/find-actor";

export const ownedBy = (personId: string) => ({ credential: { personId } });

export const ofDeciders = (): Prisma.PushSubscriptionWhereInput => ({
  credential: { ...stillValid(), person: { role: { in: rolesWith("decide") } } },
});
