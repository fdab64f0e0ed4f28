// Draws every icon from app/icon.svg. The results are committed, so run this only after changing the mark.
import { join } from "node:path";
import sharp from "sharp";
import { root } from "./toolchain.mjs";

const BACKDROP = "#0c0d10";

const mark = (size) => sharp(join(root, "app/icon.svg")).resize(size);
const square = (size, background) => sharp({ create: { width: size, height: size, channels: 3, background } });

/** Launchers crop to a shape of their own, so the mark takes only `share` of an opaque square. */
const tile = async (size, share) =>
  square(size, BACKDROP).composite([{ input: await mark(Math.round(size * share)).toBuffer() }]);

/** Android reads only the alpha channel of a status bar icon, so the white bars become holes. */
async function silhouette(size) {
  const flat = await mark(size).flatten({ background: "#fff" }).toBuffer();
  const alpha = await sharp(flat).extractChannel("green").negate().toBuffer();
  return square(size, "#fff").joinChannel(await sharp(alpha).linear(1.25).toColourspace("b-w").toBuffer());
}

const icons = {
  "public/icons/icon-192.png": mark(192),
  "public/icons/icon-512.png": mark(512),
  "public/icons/maskable-512.png": await tile(512, 0.625),
  "public/icons/badge-96.png": await silhouette(96),
  "app/apple-icon.png": await tile(180, 0.744),
  // Browsers that ask for this name read the format from the bytes.
  "public/favicon.ico": mark(48),
};

for (const [path, image] of Object.entries(icons)) await image.png({ compressionLevel: 9 }).toFile(join(root, path));
