import Bowser from "bowser";
import type { AuthOptions, User } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { signInWithCode, signInWithPassword, signOut } from "@/lib/features/people/sign-in";
import { log } from "@/lib/platform/log";
import { refusalFor } from "./error-answer";
import { SESSION_COOKIE, sessionSecret } from "./session-cookie";

/** As long as browsers keep a cookie. The device's row decides whether it still signs anyone in. */
const COOKIE_SECONDS = 400 * 24 * 3600;

function deviceName(userAgent: string | undefined): string {
  const { browser, os, platform } = Bowser.parse(userAgent?.slice(0, 500) || "unknown");
  return `${browser.name || "A browser"} on ${platform.model ?? os.name ?? "an unknown device"}`.slice(0, 100);
}

function provider(id: string, signIn: (input: unknown, device: string) => Promise<string>) {
  return Credentials({
    id,
    credentials: {},
    async authorize(input, request): Promise<User> {
      try {
        return { id: await signIn(input, deviceName(request.headers?.["user-agent"])) };
      } catch (error) {
        // next-auth shows the message of whatever is thrown.
        throw refusalFor(error);
      }
    },
  });
}

export function authOptions(isHttps: boolean): AuthOptions {
  return {
    secret: sessionSecret(),
    session: { strategy: "jwt", maxAge: COOKIE_SECONDS },
    useSecureCookies: isHttps,
    cookies: {
      sessionToken: { name: SESSION_COOKIE, options: { httpOnly: true, sameSite: "lax", path: "/", secure: isHttps } },
    },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [provider("password", signInWithPassword), provider("pairing", signInWithCode)],
    events: { signOut: ({ token }) => (token?.sub ? signOut(token.sub) : undefined) },
    logger: { error: (code) => log.warn({ code }, "sign-in trouble"), warn: () => {} },
  };
}
