import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first program with one of these names that is on the PATH, or else in one of the other folders. */
export const findProgram = (names, otherFolders = []) =>
  [...(process.env.PATH ?? "").split(delimiter), ...otherFolders]
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
