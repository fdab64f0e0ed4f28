// The cache holds the offline page and its files, and nothing else: an old "Running" or an old card would be a lie.
const CACHE = "allstop-offline";
const OFFLINE_PAGE = "/offline";
const PATIENCE_MS = 10_000;

export async function keepOfflinePage() {
  const page = await fetch(OFFLINE_PAGE, { credentials: "omit", cache: "no-store" });
  if (!page.ok) return;
  const files = new Set((await page.clone().text()).match(/\/_next\/static\/[^"\\]+/g));
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map((request) => request.url.slice(location.origin.length));
  await cache.addAll([...files].filter((file) => !kept.includes(file)));
  await cache.put(OFFLINE_PAGE, page);
  await Promise.all(kept.filter((file) => file !== OFFLINE_PAGE && !files.has(file)).map((file) => cache.delete(file)));
}

export async function offlineAsset(request: Request) {
  const kept = await caches.match(request, { ignoreVary: true });
  // The development server reuses its file names.
  return kept?.headers.get("cache-control")?.includes("immutable") ? kept : fetch(request);
}

export async function pageOrOffline(event: FetchEvent): Promise<Response> {
  const answer: Promise<Response> = Promise.resolve(event.preloadResponse).then((page) => page ?? fetch(event.request));
  // An export may take its time, and an API error should be read as it is.
  if (/^\/(v1|api)\//.test(new URL(event.request.url).pathname)) return answer;

  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const page = await Promise.race([answer.catch(() => undefined), silence]);
  // From 502 up, it is a tunnel or a proxy saying that Allstop is not behind it.
  if (page && page.status < 502) return page;
  return (await caches.match(OFFLINE_PAGE, { ignoreVary: true })) ?? answer;
}
