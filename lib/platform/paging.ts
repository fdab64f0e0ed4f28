import { SECOND } from "./clock";

/** `rows` holds one more than the page when more follow, unless the search for them was cut short. */
export function pageFrom<Row, Item>(
  rows: Row[],
  size: number,
  view: (row: Row) => Item,
  cursorOf: (row: Row) => string,
  isCutShort = false,
) {
  const page = rows.slice(0, size);
  const last = rows.length > size || isCutShort ? page.at(-1) : undefined;
  return { items: page.map(view), has_more: last !== undefined, next_cursor: last && cursorOf(last) };
}

/** For a list that is sorted by id. */
export const pageById = <Row extends { id: string }, Item>(rows: Row[], size: number, view: (row: Row) => Item) =>
  pageFrom(rows, size, view, ({ id }) => id);

/** A page of ids. One of large rows ends early, rather than filling the memory. */
export function pageWithin<Row extends { id: string; size: number }>(
  bytes: number,
  rows: Row[],
  size: number,
  cursorOf: (row: Row) => string,
  isCutShort = false,
) {
  let room = bytes;
  const fitting = rows.slice(0, size).filter((row) => {
    room -= row.size;
    return room + row.size > 0;
  });
  return pageFrom(rows, fitting.length, ({ id }) => id, cursorOf, isCutShort);
}

/** A filter on a time column. Both ends count, to the whole second, as the wire shows times. */
export const between = ({ since, until }: { since?: number; until?: number }) => ({
  gte: since === undefined ? undefined : since * SECOND,
  lt: until === undefined ? undefined : (Math.floor(until) + 1) * SECOND,
});
