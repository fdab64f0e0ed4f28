const VARIANTS = {
  primary: "bg-ink text-inverse",
  secondary: "bg-fill text-ink",
  /** For use on a tinted surface. */
  raised: "bg-card text-ink shadow-xs",
  go: "bg-go text-inverse",
  danger: "bg-alarm text-white",
  caution: "bg-danger-tint text-danger",
  quiet: "text-link",
} as const;

const SIZES = {
  small: "min-h-11 rounded-xl px-3.5 text-sm",
  medium: "min-h-12 rounded-xl px-4",
  large: "min-h-14 rounded-2xl in-[.dock]:px-2 px-5 text-lg",
} as const;

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

/** Also makes a link or a plain HTML button look like a Button. */
export const buttonClass = ({ variant = "secondary", size = "medium", className = "" }: ButtonLook = {}) =>
  `inline-flex min-w-11 select-none items-center justify-center gap-2 py-1.5 text-center font-semibold leading-tight wrap-break-word hover:opacity-90 active:opacity-75 ${VARIANTS[variant]} ${SIZES[size]} ${className}`;
