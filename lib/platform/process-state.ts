/**
 * Next's bundle and the server's each hold their own copy of every module, and share only `globalThis`.
 * Whatever must exist once in the process is kept there, by name.
 */
export function processState<State>(name: string, create: () => State): State {
  const shared = globalThis as Record<symbol, State>;
  const key = Symbol.for(`allstop.${name}`);
  shared[key] ??= create();
  return shared[key];
}
