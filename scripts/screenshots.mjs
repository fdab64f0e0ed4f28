// Takes pictures of the real app: the README's (e2e/readme.shots.ts), or every screen in every state (e2e/gallery).
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { install } from "./steps.mjs";
import { fail, run } from "./toolchain.mjs";

const EVERY_VIEW = "--every-view";
const given = process.argv.slice(2);
const [which, folder, ...screens] = given.filter((word) => word !== EVERY_VIEW);
if (given.length && (which !== "all" || !folder || [folder, ...screens].some((word) => word.startsWith("-"))))
  fail("use it as `npm run screenshots [-- all FOLDER [--every-view] [SCREEN...]]`.");

await install();
if (which) {
  const GALLERY = resolve(process.env.INIT_CWD ?? "", folder);
  mkdirSync(GALLERY, { recursive: true });
  const choice = { GALLERY_ONLY: screens.join("|"), GALLERY_EVERY_VIEW: given.includes(EVERY_VIEW) ? "1" : "" };
  await run("playwright", ["test", "e2e/gallery"], { env: { SHOTS: "1", GALLERY, ...choice } });
} else await run("playwright", ["test", "e2e/readme"], { env: { SHOTS: "1" } });
