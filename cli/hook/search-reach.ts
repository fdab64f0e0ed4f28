// Grep reads every file below a folder that git does not ignore, and with a glob even those that it does.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import type { Guarded } from "./places.js";
import { isSecretFile, isSecretName, isSourceCode } from "./secrets.js";

/** After this a person decides. While the hook looks its timers cannot fire, and a host that gives up runs the call. */
const MOST_MILLISECONDS = 2000;

/** The nearest first. Undefined where nothing can be taken as ignored, as outside a repository. */
type IgnoreFiles = { prefix: string; rules: Ignore }[] | undefined;

function ignoreFilesIn(folder: string, above: IgnoreFiles, has: (name: string) => boolean): IgnoreFiles {
  // A repository inside another starts afresh.
  const outer = has(".git") ? [] : above;
  const textOf = (name: string) => (has(name) ? readFileSync(join(folder, name), "utf8") : "");
  // With these, ripgrep brings back what git leaves out.
  if (!outer || textOf(".ignore").includes("!") || textOf(".rgignore").includes("!")) return undefined;
  const text = textOf(".gitignore");
  return text ? [{ prefix: join(folder, sep), rules: ignore({ ignoreCase: false }).add(text) }, ...outer] : outer;
}

/** A folder's path ends in a separator. */
function isIgnored(path: string, files: IgnoreFiles = []): boolean {
  for (const { prefix, rules } of files) {
    const { ignored, unignored } = rules.test(path.slice(prefix.length).replaceAll(sep, "/"));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** An ignored folder that is searched all the same no longer hides what is in it. */
function ignoreFilesAbove(folder: string): IgnoreFiles {
  const parent = dirname(folder);
  if (parent === folder) return undefined;
  const files = ignoreFilesIn(parent, ignoreFilesAbove(parent), (name) => existsSync(join(parent, name)));
  return isIgnored(folder + sep, files) ? undefined : files;
}

/** Those of a glob such as "*.ts" or "src/*.{ts,tsx}". Any other glob is taken to match everything. */
const extensionsOf = (glob: string) =>
  /^[\w./*-]*\*\.(\w+|\{\w+(?:,\w+)*\})$/
    .exec(glob)?.[1]
    ?.match(/\w+/g)
    ?.map((extension) => `.${extension.toLowerCase()}`);

export function reachesSecret(start: string, { secrets, settings }: Guarded, glob?: string): boolean {
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory()) return false;
  const extensions = glob === undefined ? undefined : extensionsOf(glob);
  const isNamed = (name: string) =>
    extensions?.some((ending) => name.toLowerCase().endsWith(ending)) ?? glob !== undefined;
  const deadline = performance.now() + MOST_MILLISECONDS;

  function search(folder: string, above: IgnoreFiles, isInSecret: boolean): boolean {
    const entries = readdirSync(folder, { withFileTypes: true });
    const files = ignoreFilesIn(folder, above, (name) => entries.some((entry) => entry.name === name));
    return entries.some((entry) => {
      if (performance.now() > deadline) return true;
      const { name } = entry;
      const path = folder + sep + name;
      if (entry.isDirectory()) {
        const isHidden = isIgnored(path + sep, files);
        if (name === ".git" || (isHidden && !isNamed(name))) return false;
        return search(path, isHidden ? undefined : files, isInSecret || isSecretName(name) || secrets.includes(path));
      }
      if (!entry.isFile()) return false;
      const isSecret =
        (isInSecret && !isSourceCode(name)) ||
        secrets.includes(path) ||
        isSecretFile(name, path, settings.includes(path));
      if (!isSecret) return false;
      return glob === undefined ? !isIgnored(path, files) : isNamed(name);
    });
  }
  return search(start, ignoreFilesAbove(start), false);
}
