/** Some push services give their reason inside JSON, which is stored cut short and so cannot be parsed. */
export const failureWords = (detail: string) => detail.replace(/\{.*?"(?:reason|message)" ?: ?"([^"]+).*/, "$1");
