/** More marks on one letter than any language puts there. The half-width sound marks become marks once normalized. */
const PILE_OF_MARKS = /[\p{M}\uFF9E\uFF9F]{30}(?=[\p{M}\uFF9E\uFF9F])/gu;

/**
 * NFKC, for text of any length. Normalizing sorts each run of marks in quadratic time, so that a megabyte of them
 * takes minutes. A joiner breaks up long runs first, as in Unicode's stream-safe format.
 */
export const normalForm = (text: string) => text.replace(PILE_OF_MARKS, "$&\u034F").normalize("NFKC");
