// Whatever an agent or a person wrote goes into code, where no renderer finds markup, a link or a mention in it.
import type { BlockContent, List, ListItem, PhrasingContent, RootContent } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import type { Json } from "@/lib/contracts/fields";
import { visibleText } from "@/lib/contracts/visible-text";

/** A string is Allstop's own wording. */
type Part = string | PhrasingContent;

const phrasing = (parts: Part[]): PhrasingContent[] =>
  parts.map((part) => (typeof part === "string" ? { type: "text", value: part } : part));

export const quoted = (text: string): Part => ({
  type: "inlineCode",
  value: visibleText(text).replace(/\r?\n/g, " ⏎ "),
});

export const strong = (text: string): Part => ({ type: "strong", children: phrasing([text]) });

export const heading = (depth: 1 | 2 | 3, ...parts: Part[]): BlockContent => ({
  type: "heading",
  depth,
  children: phrasing(parts),
});

export const paragraph = (...parts: Part[]): BlockContent => ({ type: "paragraph", children: phrasing(parts) });

export const block = (value: Json): BlockContent => ({
  type: "code",
  lang: typeof value === "string" ? "text" : "json",
  value: visibleText(typeof value === "string" ? value : JSON.stringify(value)),
});

export const listItem = (children: BlockContent[], checked?: boolean): ListItem => ({
  type: "listItem",
  checked,
  children,
});

export const list = (children: ListItem[]): List => ({ type: "list", spread: false, children });

export const bullets = (lines: Part[][]): List[] =>
  lines.length > 0 ? [list(lines.map((parts) => listItem([paragraph(...parts)])))] : [];

/** Ends in a blank line, so that pieces can follow each other. */
export const render = (children: RootContent[]) =>
  `${toMarkdown({ type: "root", children }, { bullet: "-", extensions: [gfmToMarkdown()] })}\n`;
