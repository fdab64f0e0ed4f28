// With another secret, the audit chain would break and every phone would silently lose its pushes.
import type { Config } from "./config";
import { signWith } from "./crypto";
import { StartupError } from "./startup-error";

/** The name of the fact by which a database knows its secret. */
export const SECRET_CHECK = "secret_check";

export const secretCheckOf = (secret: string) => signWith(secret, SECRET_CHECK, null);

export const wrongSecret = (config: Config) =>
  new StartupError(
    `This database was made with another secret. Restore the file "secret" in ${config.dataDir}, or set ALLSTOP_SECRET to its value.`,
  );
