import { readFileSync } from "node:fs";

/** The code blocks of a page of the manual, in one language. */
export const snippetsOf = (page, language) =>
  [...readFileSync(`docs/${page}`, "utf8").matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(
    ([, code]) => code,
  );
