/** Puts the focus on a part of the screen that is no control, so that the next Enter does nothing. */
export function focusArea(area: HTMLElement | null | undefined) {
  if (!area) return;
  if (!area.hasAttribute("tabindex")) {
    area.tabIndex = -1;
    area.style.outline = "none";
    area.addEventListener("blur", () => area.removeAttribute("tabindex"), { once: true });
  }
  area.focus({ preventScroll: true });
}

const canHoldFocus = (element: Element) => element.getClientRects().length > 0 && !element.matches(":disabled");

/**
 * Most buttons go or are disabled once they have done their work, and a screen reader then starts again from the top.
 * This hands the focus to the nearest thing around it that is left. Returns the function that ends it.
 */
export function keepFocus() {
  let path: HTMLElement[] = [];
  function remember(event: Event) {
    path = event.composedPath().filter((each): each is HTMLElement => each instanceof HTMLElement);
  }
  const observer = new MutationObserver(() => {
    const [last] = path;
    if (!last || ![last, document.body].includes(document.activeElement as HTMLElement) || canHoldFocus(last)) return;
    focusArea(path.find((each) => each.closest("main, [role=dialog]") && canHoldFocus(each)));
  });
  addEventListener("focusin", remember);
  observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["disabled"] });
  return () => {
    removeEventListener("focusin", remember);
    observer.disconnect();
  };
}
