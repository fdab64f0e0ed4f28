// After the gallery's tests: one picture for each screen whose pictures are new, with a row for each state.
import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import sharp from "sharp";

const [WIDTH, HEIGHT, CAPTION, GAP] = [1100, 350, 18, 5];
const ROW = CAPTION + HEIGHT;
const IN_A_ROW = 6;

const foldersIn = (folder) => readdirSync(folder).filter((name) => statSync(join(folder, name)).isDirectory());
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A state that was taken in every view has a row for each theme. */
function rowsOf(folder) {
  const files = readdirSync(folder);
  return [files.slice(0, IN_A_ROW), files.slice(IN_A_ROW)]
    .filter((some) => some.length)
    .map((files) => ({ folder, files }));
}

/** Phones stand side by side, and the two wide pictures one above the other at the end. */
async function layersOf({ folder, files }, row) {
  const state = `${basename(join(folder, ".."))}: ${basename(folder).replace(/^\d+-/, "")}`;
  const captions = [`<text y="14" font-weight="700">${state}</text>`];
  const layers = [];
  let [left, top] = [0, row * ROW + CAPTION];
  for (const file of files) {
    const isWide = file.includes("1280px");
    const { data, info } = await sharp(join(folder, file))
      .resize({ height: isWide ? HEIGHT / 2 : HEIGHT })
      .raw()
      .toBuffer({ resolveWithObject: true });
    layers.push({ input: data, raw: info, top, left });
    if (left > WIDTH / 3 && !isWide) captions.push(`<text x="${left}" y="14">${file.slice(3, -4)}</text>`);
    if (isWide) top += info.height;
    else left += info.width + GAP;
  }
  const svg = `<svg width="${WIDTH}" height="${CAPTION}" font-family="sans-serif" font-size="13">${captions.join("")}</svg>`;
  return [...layers, { input: Buffer.from(svg), top: row * ROW, left: 0 }];
}

export default async function composeSheets() {
  for (const screen of foldersIn(process.env.GALLERY)) {
    const folder = join(process.env.GALLERY, screen);
    const files = readdirSync(folder, { recursive: true });
    if (files.every((file) => changedAt(join(folder, file)) < changedAt(`${folder}.jpg`))) continue;
    const rows = await Promise.all(
      foldersIn(folder)
        .flatMap((state) => rowsOf(join(folder, state)))
        .map(layersOf),
    );
    await sharp({ create: { width: WIDTH, height: rows.length * ROW, channels: 3, background: "#9ab" } })
      .composite(rows.flat())
      .jpeg({ quality: 90 })
      .toFile(`${folder}.jpg`);
  }
}
