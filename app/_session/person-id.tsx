"use client";

import { createContext, type ReactNode, use } from "react";

const PersonId = createContext("");

/** Drafts are kept by person, since a sign-in can end without a sign-out and someone else may use the device next. */
export const SignedInAs = ({ id, children }: { id: string; children: ReactNode }) => (
  <PersonId value={id}>{children}</PersonId>
);

export const usePersonId = () => use(PersonId);
