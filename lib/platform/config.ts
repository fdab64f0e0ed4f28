import { resolve } from "node:path";
import { z } from "zod";
import { httpUrl, numeric, optional, withDefault, word } from "@/lib/contracts/fields";
import { StartupError } from "./startup-error";

const PORT_RULE = "must be a whole number from 1 to 65535";
const DATABASE_RULE =
  "must be a postgres:// address, or unset for SQLite. In a password, write / as %2F, # as %23 and ? as %3F";

const origin = httpUrl
  .pipe(
    z.string().refine((url) => new URL(url).pathname === "/", "must have no path, as in https://allstop.example.com"),
  )
  .transform((url) => new URL(url).origin);

const environment = z.object({
  PORT: withDefault(numeric(z.number(PORT_RULE).int(PORT_RULE).min(1, PORT_RULE).max(65_535, PORT_RULE)), 3000),
  HOST: withDefault(z.string().trim(), "127.0.0.1"),
  ALLSTOP_DATA_DIR: withDefault(
    z.string().trim().regex(/^[^~]/, "must be written in full: only a shell expands ~"),
    "data",
  ),
  ALLSTOP_URL: optional(origin),
  DATABASE_URL: optional(z.url({ protocol: /^postgres(ql)?$/, error: DATABASE_RULE })),
  ALLSTOP_SECRET: optional(z.string().trim().min(32, "must be at least 32 characters")),
  ALLSTOP_SETUP_CODE: optional(z.string().trim().max(300)),
  ALLSTOP_PUSH_ORIGINS: withDefault(
    z
      .string()
      .transform((list) => list.split(/[\s,]+/).filter(Boolean))
      .pipe(z.array(origin)),
    [],
  ),
  ALLSTOP_LOG_LEVEL: withDefault(word(["debug", "info", "warn", "error", "silent"]), "info"),
  ALLSTOP_ROOT: withDefault(z.string(), "."),
});

function localUrl(host: string, port: number): string {
  const name = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${port}`;
}

export function readConfig(env: Record<string, string | undefined>) {
  const parsed = environment.safeParse(env);
  if (!parsed.success) {
    throw new StartupError(parsed.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}.`).join(" "));
  }
  const settings = parsed.data;
  return {
    port: settings.PORT,
    host: settings.HOST,
    url: settings.ALLSTOP_URL ?? localUrl(settings.HOST, settings.PORT),
    dataDir: resolve(settings.ALLSTOP_DATA_DIR),
    databaseUrl: settings.DATABASE_URL,
    secret: settings.ALLSTOP_SECRET,
    setupCode: settings.ALLSTOP_SETUP_CODE,
    pushOrigins: settings.ALLSTOP_PUSH_ORIGINS,
    logLevel: settings.ALLSTOP_LOG_LEVEL,
    /** Where Allstop's own files are. The start scripts set it. */
    root: resolve(settings.ALLSTOP_ROOT),
  };
}

export type Config = ReturnType<typeof readConfig>;
