import { join } from "node:path";
import { Allstop, AllstopError, Api, ApiError } from "../sdk/src/index.js";
import { configFolder, variable } from "./environment.js";
import { readObject } from "./files.js";

export const loginFile = () => join(configFolder(), "login.json");

const savedLogin = () => readObject(loginFile()) as { url?: string; token?: string } | undefined;

export const serverUrl = () => variable("ALLSTOP_URL") ?? savedLogin()?.url;

/** Someone is waiting at the terminal, so a server that is away is not given long. */
const RETRY_SECONDS = 3;

export const apiFor = (url: string | undefined, key: string) => new Api({ url, key, retrySeconds: RETRY_SECONDS });

/** The saved token goes only to the server that it is from. */
function savedToken(url: string | undefined): string | undefined {
  const saved = savedLogin();
  return saved?.token && apiFor(url, saved.token).url === saved.url ? saved.token : undefined;
}

const SIGN_IN = 'Run "allstop login", or set ALLSTOP_TOKEN.';

/** An agent's key may read a few things. For the rest, its refusal says what is missing. */
class KeyInPlaceOfToken extends Api {
  override request<Answer>(...request: Parameters<Api["request"]>): Promise<Answer> {
    return super.request<Answer>(...request).catch((error) => {
      if (error instanceof ApiError && error.status === 403) error.message += ` ${SIGN_IN}`;
      throw error;
    });
  }
}

export function asPerson(): Api {
  const url = serverUrl();
  const token = variable("ALLSTOP_TOKEN") ?? savedToken(url);
  if (token) return apiFor(url, token);
  if (variable("ALLSTOP_KEY")) return new KeyInPlaceOfToken({ url, retrySeconds: RETRY_SECONDS });
  throw new AllstopError("not_configured", `You are not signed in${url ? ` to ${url}` : ""}. ${SIGN_IN}`);
}

export const isAgentKey = (key: string) => key.startsWith("ask_");

export function requireAgentKey(key: string): void {
  if (isAgentKey(key)) return;
  throw new AllstopError(
    "not_configured",
    'ALLSTOP_KEY is not an agent\'s key, which starts with ask_. Get one with "allstop agents add <slug>".',
  );
}

/** With ALLSTOP_KEY, and never with a person's login. */
export function asAgent(instance?: string): Allstop {
  const key = variable("ALLSTOP_KEY");
  if (key) requireAgentKey(key);
  return new Allstop({ url: serverUrl(), instance });
}

/** For a name or an id that someone typed. A URL would drop "." and "..", and name something else. */
export function segment(typed: string): string {
  const name = typed.trim();
  if (/^\.{0,2}$/.test(name)) throw new AllstopError("invalid_input", `"${typed}" is not a name or an id.`);
  return encodeURIComponent(name);
}
