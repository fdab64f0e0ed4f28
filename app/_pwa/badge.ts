/** Android has no badge to set, and iOS refuses it until alerts are allowed. */
export const setBadge = (waiting: number) => navigator.setAppBadge?.(waiting).catch(() => undefined);
