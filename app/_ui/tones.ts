/** Text and background for each meaning. A tone never stands alone: words and a shape go with it. */
export const TONES = {
  plain: "bg-fill text-soft",
  info: "bg-link-tint text-link",
  go: "bg-go-tint text-go",
  warn: "bg-warn-tint text-warn",
  danger: "bg-danger-tint text-danger",
} as const;
export type Tone = keyof typeof TONES;
