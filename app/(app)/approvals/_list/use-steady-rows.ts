import { useState } from "react";
import { groupedByRun, steadyRows } from "./steady-rows";
import type { Page, Summary } from "./summary";

/** Rows that move only when the person asks, or comes back from a card. */
export function useSteadyRows(page: Page<Summary>, isCardOpen: boolean) {
  const fresh = { page, isCardOpen, rows: groupedByRun(page.items), arrived: 0 };
  const [state, setState] = useState(fresh);

  if (state.isCardOpen && !isCardOpen) setState(fresh);
  else if (state.page !== page || state.isCardOpen !== isCardOpen)
    setState({ ...fresh, ...steadyRows(state.rows, page) });

  return { rows: state.rows, arrived: state.arrived, settle: () => setState(fresh) };
}
