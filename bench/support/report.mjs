const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export const ms = (value) => `${figure(value)} ms`;
const us = (value) => `${figure(value)} µs`;
export const kb = (bytes) => `${figure(bytes / 1024)} KB`;
export const mb = (bytes) => `${figure(bytes / 1024 ** 2)} MB`;
export const count = (value) => value.toLocaleString("en");

/** A ratio, and how it stands to its target if it has one. */
export const times = (ratio, target) =>
  `${ratio.toFixed(1)}x${target ? ` (target ${target}x${ratio > target ? ", missed" : ""})` : ""}`;

/** As Markdown, so that the docs can carry it unchanged. */
export function table(header, rows) {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  console.log(`${[header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n")}\n`);
}

/** The first case is the yardstick. */
export const cpuTable = (cases) =>
  table(
    ["At 32 connections", "Server CPU each", "Against bare"],
    cases.map(({ name, cpu, target }) => [name, us(cpu), times(cpu / cases[0].cpu, target)]),
  );
