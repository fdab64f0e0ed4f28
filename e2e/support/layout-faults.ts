/**
 * Runs in the page, and names what a person would see as broken: text that is cut off, lies over other text or is
 * split inside a short word, a control that no scrolling brings out from under a bar, and an id or JSON in prose.
 */
export function layoutFaults(width: number): string[] {
  const root = document.querySelector("[role=dialog]") ?? document.body;
  const faults = new Set<string>();
  const note = (fault: string, node: Node) => faults.add(`${fault}: ${node.textContent.trim().slice(0, 60)}`);
  const lineage = (element: Element): Element[] => (element ? [element, ...lineage(element.parentElement)] : []);
  const barOf = (element: Element) =>
    lineage(element).find((each) => /fixed|sticky/.test(getComputedStyle(each).position));
  const isShown = (element: Element) => element.checkVisibility() && !element.closest(".sr-only, [href='#tabs']");

  function boxesOf(text: Text, start = 0, end = text.length) {
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()].filter((box) => box.width > 1);
  }

  /** The middle of each line that shows. A font's own box is taller than a tight line. */
  function linesOf(text: Text) {
    let lines = boxesOf(text).map(({ x, y, width, height }) => new DOMRect(x, y + height / 4, width, height / 2));
    for (const frame of lineage(text.parentElement)) {
      const { overflowX, textOverflow, webkitLineClamp } = getComputedStyle(frame);
      if (overflowX === "visible" && !frame.matches("button, body")) continue;
      const { left, right, top, bottom } = frame.getBoundingClientRect();
      const fitsAcross = (line: DOMRect) => line.left >= left - 1 && line.right <= right + 1;
      const inside = lines.filter((line) => fitsAcross(line) && line.top >= top && line.bottom <= bottom);
      const showsThereIsMore = overflowX === "auto" || textOverflow === "ellipsis" || webkitLineClamp !== "none";
      if (inside.length < lines.length && !showsThereIsMore) note("cut off", text);
      lines = inside;
      if (frame === root) break;
    }
    return lines;
  }

  const seen = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode as Text;
    if (!text.data.trim() || !isShown(text.parentElement)) continue;
    const [bar, lines] = [barOf(text.parentElement), linesOf(text)];
    const crosses = (a, b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom && b.top < a.bottom;
    if (seen.some((other) => other.bar === bar && lines.some((line) => crosses(line, other.line))))
      note("overlaps", text);
    seen.push(...lines.map((line) => ({ bar, line })));

    if (getComputedStyle(text.parentElement).fontFamily.includes("monospace")) continue;
    if (/\b[a-z]+_(?=[a-z]*\d)[\da-z]{16}|[\da-f]{8}-[\da-f]{4}-|\{"|\[object|\b(undefined|NaN)\b/.test(text.data))
      note("raw", text);
    for (const { 0: word, index } of lines.length > 1 ? text.data.matchAll(/(?<=^| )[A-Za-z]{2,9}(?=[,.]?( |$))/g) : [])
      if (new Set(boxesOf(text, index, index + word.length).map(({ y }) => y)).size > 1) note(`splits "${word}"`, text);
  }

  const scrolled = scrollY;
  scrollTo(0, document.documentElement.scrollHeight);
  for (const control of root.querySelectorAll("a, button, input, select, textarea, summary")) {
    // Within a pane that scrolls by itself, this scrolling proves nothing.
    if (!isShown(control) || lineage(control).some((each) => getComputedStyle(each).overflowY === "auto")) continue;
    const { x, y, width, height } = control.getClientRects()[0];
    const cover = document.elementFromPoint(x + width / 2, y + height / 2);
    const bar = cover && barOf(cover);
    // Scrolling back frees what lies under the top bar.
    if (bar && bar !== barOf(control) && !bar.matches("header")) note("covered", control);
  }
  scrollTo(0, scrolled);

  if (document.documentElement.scrollWidth > width || root.scrollWidth > root.clientWidth)
    faults.add("scrolls sideways");
  return [...faults];
}
