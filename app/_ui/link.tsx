"use client";

import NextLink, { useLinkStatus } from "next/link";
import type { ComponentProps } from "react";

const Opening = () => useLinkStatus().pending && <span data-opening hidden />;

/** Never prefetches, since a screen fetched early would show an old state. So it shows that a tap was taken. */
export function Link({ children, ...link }: ComponentProps<typeof NextLink>) {
  return (
    <NextLink {...link} prefetch={false}>
      {children}
      <Opening />
    </NextLink>
  );
}
