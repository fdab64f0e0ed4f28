import { randomBytes } from "node:crypto";

/** A new one for each request. Nothing runs unless it carries this nonce, or was loaded by a script that did. */
export function contentSecurityPolicy(isDevelopment: boolean): string {
  const nonce = `'nonce-${randomBytes(16).toString("base64")}'`;
  return [
    "default-src 'none'",
    // In development React rebuilds the server's stack traces with eval, and Next's overlay styles itself inline.
    `script-src ${nonce} 'strict-dynamic'${isDevelopment ? " 'unsafe-eval'" : ""}`,
    `style-src 'self' ${isDevelopment ? "'unsafe-inline'" : nonce}`,
    ...["connect-src", "font-src", "img-src", "manifest-src", "worker-src", "form-action"].map(
      (kind) => `${kind} 'self'`,
    ),
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Those that are the same for every request. `url` is Allstop's public address. */
export function securityHeaders(url: string): Map<string, string> {
  const headers = new Map([
    ["x-frame-options", "DENY"],
    ["x-content-type-options", "nosniff"],
    // Some addresses hold a code or a token. "no-referrer" would also blank the Origin of our own forms.
    ["referrer-policy", "same-origin"],
    ["cross-origin-opener-policy", "same-origin"],
    ["cross-origin-resource-policy", "same-origin"],
    ["permissions-policy", "camera=(), microphone=(), geolocation=(), payment=()"],
  ]);
  // Without includeSubDomains: the hosts below this one are not ours to bind.
  if (url.startsWith("https:")) headers.set("strict-transport-security", "max-age=31536000");
  return headers;
}
