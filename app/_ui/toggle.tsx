import type { ComponentProps, ReactNode } from "react";
import { Spinner } from "./button";

type ToggleProps = ComponentProps<"input"> & { label: ReactNode; hint?: ReactNode; pending?: boolean };

/** An on/off switch that fills a row. Underneath it is a checkbox, so forms read it as one. */
export function Toggle({ label, hint, pending, ...input }: ToggleProps) {
  return (
    <label className="flex min-h-14 cursor-pointer items-center gap-3 px-4 py-2">
      <span className="min-w-0 flex-1">
        <span className="block font-medium">{label}</span>
        {hint && <span className="block text-sm text-soft">{hint}</span>}
      </span>
      <span className="relative flex shrink-0">
        <input
          type="checkbox"
          // biome-ignore lint/a11y/useAriaPropsForRole: a native checkbox reports its own state
          role="switch"
          {...input}
          className="peer h-8 w-13 cursor-pointer appearance-none rounded-full bg-edge checked:bg-go disabled:opacity-45"
        />
        <span className="pointer-events-none absolute top-1 left-1 grid size-6 place-items-center rounded-full bg-card peer-checked:translate-x-5 motion-safe:transition-transform">
          {pending && <Spinner />}
        </span>
      </span>
    </label>
  );
}
