"use client";

import { api, type Method } from "./api";
import { ErrorBanner } from "./banner";
import { Button, type ButtonProps } from "./button";
import { useRequest } from "./use-request";

/** Sends a request at one tap. Takes no functions, so that server components can use it. */
export function RequestButton({ request, ...button }: ButtonProps & { request: [Method, string, unknown?] }) {
  const { run, pending, error } = useRequest();
  return (
    <>
      <Button {...button} pending={pending} onClick={() => run(() => api(...request))} />
      {error && (
        // A dock grows upwards, so there it stands above the buttons, which then stay under the finger.
        <div className="order-last w-full in-[.dock]:order-first">
          <ErrorBanner message={error} />
        </div>
      )}
    </>
  );
}
