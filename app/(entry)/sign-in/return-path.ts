const HERE = "http://allstop.invalid";

/** Where to go after signing in. Anyone can write a link, so it never leads to another site. */
export function returnPath(next = "/"): string {
  if (!URL.canParse(next, HERE)) return "/";
  const { origin, pathname, search } = new URL(next, HERE);
  // "/.//example.com" is a path here, but a browser would read what it comes to as another host.
  return origin === HERE && /^\/(?!\/)/.test(pathname) ? pathname + search : "/";
}
