export interface QueryProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** A page's query, with the first value of each name and no blanks. */
export async function readQuery({ searchParams }: QueryProps): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(
    Object.entries(await searchParams).map(([name, value]) => [name, [value].flat()[0]?.trim() || undefined]),
  );
}

/** `path` with those of `query` that have a value. */
export function withQuery(path: string, query: Record<string, string | number | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}
