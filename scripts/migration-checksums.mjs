import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, root } from "./toolchain.mjs";

export const CHECKSUMS = join(root, "lib/testing/released/checksums.json");

// Git may check a file out with other line ends, which is no edit.
const checksumOf = (file) => hash("sha256", readFileSync(join(root, file), "utf8").replaceAll("\r\n", "\n"));

export const checksumsOfMigrations = () =>
  Object.fromEntries(filesUnder("prisma/migrations").map((file) => [file, checksumOf(file)]));
