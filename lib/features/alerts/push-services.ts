import { runtime } from "@/lib/platform/runtime";

const SERVICES =
  /^https:\/\/((fcm|android)\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com|[a-z0-9.-]+\.(notify\.windows|push\.apple)\.com)$/;

/** Anyone signed in names an endpoint, so without this list they could make the server call any address. */
export function isPushService(endpoint: string): boolean {
  const { origin, username, password } = new URL(endpoint);
  return !username && !password && (SERVICES.test(origin) || runtime().config.pushOrigins.includes(origin));
}
