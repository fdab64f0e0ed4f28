import type { ComponentProps, ReactNode } from "react";

/** A group of radio buttons or checkboxes, each large enough for a thumb. */
export function Choices({ legend, hint, children }: { legend: string; hint?: ReactNode; children: ReactNode }) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium text-sm">{legend}</legend>
      <div className="pairs gap-2">{children}</div>
      {hint && <p className="mt-1.5 text-sm text-soft">{hint}</p>}
    </fieldset>
  );
}

export function Choice({ label, type = "radio", ...input }: ComponentProps<"input"> & { label: string }) {
  return (
    <label className="flex min-h-12 cursor-pointer items-center gap-2 rounded-xl border border-edge bg-card px-2.5 py-1.5 font-medium text-sm leading-tight has-checked:border-link has-checked:bg-link-tint">
      <input type={type} {...input} className="size-5 shrink-0 accent-link" />
      {label}
    </label>
  );
}
