import type { BrowserContext } from "@playwright/test";

/** Turns whatever the content security policy blocks into a script error, also where the page has caught it. */
export const raiseViolations = (context: BrowserContext) =>
  context.addInitScript(() =>
    addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI, sourceFile, lineNumber }) =>
      reportError(new Error(`${effectiveDirective} blocked ${blockedURI} at ${sourceFile}:${lineNumber}`)),
    ),
  );
