/** Claude Code's own default for a command hook. */
export const DEFAULT_TIMEOUT_SECONDS = 600;
export const LEAST_TIMEOUT_SECONDS = 5;

/** A card expires after this. */
export const MOST_TIMEOUT_SECONDS = 1800;
