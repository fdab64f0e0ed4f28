import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import type { PersonActor } from "@/lib/contracts/actor";
import { needsSetUp } from "@/lib/features/people/set-up";
import { personOfCookie } from "./session-cookie";

export const maybeSignedIn = cache(async () => personOfCookie((await headers()).get("cookie")));

/** For someone who owes two-step sign-in: every screen with a Pause button, and the way to set it up or sign out. */
const OPEN_WHILE_OWING = /^\/(pause-now|agents(\/[^/]+)?|more(\/two-step)?)?$/;

// The server supplies it, because a layout is not told it.
const askedAddress = async () => new URL((await headers()).get("x-allstop-url") ?? "/", "http://allstop");

/** The person looking at a page. Anyone else is sent to sign in, and then to the address that they asked for. */
export async function signedIn(): Promise<PersonActor> {
  const person = await maybeSignedIn();
  if (person?.withheldRole && !OPEN_WHILE_OWING.test((await askedAddress()).pathname)) redirect("/more/two-step");
  if (person) return person;
  if (await needsSetUp()) redirect("/setup");
  const asked = await askedAddress();
  asked.searchParams.delete("_rsc");
  const next = asked.pathname + asked.search;
  redirect(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
}
