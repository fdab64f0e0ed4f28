import { findProgram } from "./find-program.mjs";

// Debian keeps nginx off an ordinary user's PATH.
const find = (name) => findProgram([name], ["/usr/sbin"]);

/** Undefined unless this machine has nginx, and openssl to make it a certificate. */
export const installedNginx = () => find("openssl") && find("nginx");
