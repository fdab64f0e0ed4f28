import { chmodSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../sdk/src/errors.js";
import { isObject } from "../sdk/src/json.js";
import { usageError } from "./exit.js";

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? "";

export const isMissing = (error: unknown) => ["ENOENT", "ENOTDIR"].includes(codeOf(error));

export const textOf = (bytes: Uint8Array) => new TextDecoder("utf-8", { fatal: true }).decode(bytes);

/** Undefined when there is no such file, or an empty one. */
export function readObject(file: string): Record<string, unknown> | undefined {
  try {
    const text = textOf(readFileSync(file));
    if (!text.trim()) return undefined;
    const value: unknown = JSON.parse(text);
    if (isObject(value)) return value;
    throw new Error("it is not an object");
  } catch (error) {
    if (isMissing(error)) return undefined;
    // The parser's message may quote the file, and a key in it.
    const why = messageOf(error).replace(/, (\.\.\.)?".*/s, "");
    throw usageError(`Cannot read ${file} as JSON (${why}). It was left as it is.`);
  }
}

/** All at once, since others read these files at any moment. */
export function replaceFile(file: string, content: string | Uint8Array, mode = 0o600): void {
  const draft = `${file}.${process.pid}.new`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(draft, content, { mode, flush: true });
    chmodSync(draft, mode);
    renameSync(draft, file);
  } catch (error) {
    throw usageError(`Cannot write ${file} (${codeOf(error)}).`);
  }
}

export const writeObject = (file: string, value: object, mode?: number) =>
  replaceFile(file, `${JSON.stringify(value, null, 2)}\n`, mode);
