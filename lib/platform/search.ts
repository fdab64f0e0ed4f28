import { normalForm } from "./normal-form";

/** LIKE gives these a meaning, and Prisma does not escape them. After NFKC their wide forms are free to stand in. */
const STAND_INS: Record<string, string> = { "%": "％", _: "＿", "\\": "＼", "\0": "" };

/** Applied to stored text and to queries alike, so that `contains` is literal and ignores case on both databases. */
export const foldForSearch = (text: string) =>
  normalForm(text.toWellFormed())
    .toLowerCase()
    .replace(/[%_\\\0]/g, (character) => STAND_INS[character] as string);

/** Each word of a query must be found somewhere. */
export const searchWords = (query = "") => foldForSearch(query).split(/\s+/).filter(Boolean).slice(0, 10);
