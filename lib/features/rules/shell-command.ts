import { LRUCache } from "lru-cache";
import { type CommandArgument, parse, type Redirection, type Word, type WordPart } from "unbash";

/** It is parsed in the writer's turn. A longer line counts as unclear, and a person reads it. */
const MOST_LENGTH = 20_000;

/** The parser takes "$=X" for text, and zsh for a variable. Only at the end is a bare "$" text to every shell. */
const hasBareDollar = (text: string) => /\$./s.test(text.replace(/\\./gs, "_"));

const isLiteral = (part: WordPart): boolean =>
  (part.type === "Literal" && !hasBareDollar(part.text)) ||
  part.type === "SingleQuoted" ||
  (part.type === "DoubleQuoted" && part.parts.every(isLiteral));

const isPlainWord = (node: CommandArgument | Redirection | undefined): node is Word =>
  node?.type === "Word" && (node.parts?.every(isLiteral) ?? !hasBareDollar(node.text));

function wordsOf(line: string): string[] | undefined {
  // Shells disagree about control codes, a return among them.
  if (/(?![\t\n])\p{Cc}/u.test(line)) return undefined;
  // A shell joins continued lines first, so this can split any token in two, where the parser does not look for it.
  if (line.includes("\\\n")) return undefined;
  const { commands, errors } = parse(line);
  const command = commands[0]?.command;
  if (errors?.length || command?.type !== "Command" || command.prefix.length > 0) return undefined;
  // Whatever stands around the command, even a comment, may be more than that to another shell.
  if (/[^ \t\n]/.test(line.slice(0, command.pos) + line.slice(command.end))) return undefined;
  const words = [command.name, ...command.suffix];
  return words.every(isPlainWord) ? words.map(({ value }) => value) : undefined;
}

// A call meets each command of each rule.
const parsed = new LRUCache<string, { words?: string[] }>({
  max: 500,
  memoMethod: (line) => ({ words: wordsOf(line) }),
});

/** The words of a line that is one simple command, with nothing in it that a shell would expand, chain or redirect. */
export const commandWords = (line: unknown): string[] | undefined =>
  typeof line === "string" && line.length <= MOST_LENGTH ? parsed.memo(line).words : undefined;
