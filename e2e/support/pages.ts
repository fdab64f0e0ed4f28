import { readdirSync } from "node:fs";

const patternOf = (file: string) =>
  new RegExp(`^${`/${file}`.replace(/\/(\(\w+\)|page\.tsx)/g, "").replace(/\[\w+\]/g, "[^/]+") || "/"}$`);

/** The pages under a folder that none of these addresses opens. */
export function pagesLeftOut(folder: string, addresses: string[]) {
  const paths = addresses.map((address) => new URL(address, "http://allstop").pathname);
  return readdirSync(folder, { recursive: true }).filter(
    (file) => file.endsWith("page.tsx") && !paths.some((path) => patternOf(file).test(path)),
  );
}
