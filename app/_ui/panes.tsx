import type { ReactNode } from "react";

const PANE = "flex min-w-0 flex-col gap-6 empty:hidden lg:flex-1";

/** Two columns on a wide screen, which widen the screen's Column. On a phone, one after the other. */
export const Panes = ({ first, second }: { first: ReactNode; second: ReactNode }) => (
  <div data-wide className="flex flex-col gap-6 lg:flex-row">
    <div className={PANE}>{first}</div>
    <div className={PANE}>{second}</div>
  </div>
);
