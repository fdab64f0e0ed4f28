"use client";

import { LoaderCircle } from "lucide-react";
import type { ComponentProps } from "react";
import { type ButtonLook, buttonClass } from "./button-look";
import { useHydrated } from "./use-hydrated";

export type ButtonProps = ComponentProps<"button"> & ButtonLook & { pending?: boolean };

export const Spinner = ({ size = 18 }: { size?: number }) => (
  <LoaderCircle size={size} className="motion-safe:animate-spin" />
);

/** The label keeps its room under the spinner, so that nothing wraps or moves. */
const PENDING = "relative [-webkit-text-fill-color:transparent] *:opacity-0";

/** Inert until scripts run, so that no tap is swallowed. While `pending` it ignores taps but keeps the focus. */
export function Button({ variant, size, className = "", pending, disabled, onClick, children, ...rest }: ButtonProps) {
  const hydrated = useHydrated();
  return (
    <button
      type="button"
      {...rest}
      disabled={disabled || !hydrated}
      aria-disabled={pending || undefined}
      onClick={pending ? (event) => event.preventDefault() : onClick}
      className={buttonClass({
        variant,
        size,
        className: `${disabled ? "opacity-45!" : ""} ${pending ? PENDING : ""} ${className}`,
      })}
    >
      {children}
      {pending && (
        <span className="absolute inset-0 grid place-items-center opacity-100!">
          <Spinner size={22} />
        </span>
      )}
    </button>
  );
}
