import { range } from "./measure.mjs";
import { count } from "./report.mjs";

const COLOURS = ["#1d4ed8", "#b91c1c", "#525252"];

/** Pause time against fleet size, as SVG. `lines` has each line's times by its name. */
export function plot(sizes, lines) {
  const top = Math.ceil(Math.max(...Object.values(lines).flat()) / 100) * 100;
  const x = (size) => Math.round(70 + (size / sizes.at(-1)) * 400);
  const y = (time) => Math.round(280 - (time / top) * 240);
  const text = (atX, atY, words, more) => `<text x="${atX}" y="${atY}" ${more}>${words}</text>`;

  const grid = range(5, (step) => [
    `<path d="M70 ${y((top * step) / 4)}h400" stroke="#e5e5e5"/>`,
    text(62, y((top * step) / 4) + 4, `${(top * step) / 4} ms`, 'text-anchor="end"'),
    text(70 + step * 100, 300, count((sizes.at(-1) * step) / 4), 'text-anchor="middle"'),
  ]);
  const drawn = Object.entries(lines).map(([name, times], index) => [
    `<polyline points="${times.map((time, at) => `${x(sizes[at])},${y(time)}`).join(" ")}" fill="none" stroke="${COLOURS[index]}" stroke-width="2"/>`,
    ...times.map((time, at) => `<circle cx="${x(sizes[at])}" cy="${y(time)}" r="3" fill="${COLOURS[index]}"/>`),
    text(84, 56 + index * 18, name, `fill="${COLOURS[index]}"`),
  ]);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 510 330" width="510" font-family="sans-serif" font-size="13">
<title>Time until a pause has reached every waiting instance</title>
<rect width="510" height="330" fill="#fff"/>
${text(270, 22, "Time until a pause has reached every instance", 'text-anchor="middle" font-weight="bold"')}
${text(270, 320, "Waiting instances", 'text-anchor="middle"')}
${[...grid, ...drawn].flat().join("\n")}
</svg>
`;
}
