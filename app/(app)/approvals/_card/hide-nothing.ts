import type { Nodes, Parents, Root, RootContent } from "mdast";
import { visibleText } from "@/lib/contracts/visible-text";

const spanOf = ({ position }: Nodes) => [position?.start.offset ?? 0, position?.end.offset ?? 0] as const;

/** Whether rendering would drop, move or fetch some of what was written. */
function losesText(node: RootContent, source: string): boolean {
  const [start, end] = spanOf(node);
  switch (node.type) {
    case "html":
    case "image":
    case "imageReference":
    case "definition":
    case "linkReference":
    case "footnoteDefinition":
    case "footnoteReference":
      return true;
    case "link":
      return Boolean(node.title) || !/^(https?|mailto):/i.test(node.url);
    case "table":
      return node.children.some((row) => row.children.length !== node.children[0]?.children.length);
    // 2*3*4 is not 234.
    case "emphasis":
    case "strong":
    case "delete":
      return /[\p{L}\p{N}]/u.test(source.charAt(start - 1) + source.charAt(end));
    default:
      return false;
  }
}

function reveal(parent: Parents, source: string) {
  const holdsBlocks = ["root", "blockquote", "listItem"].includes(parent.type);
  parent.children = parent.children.map((node: RootContent): RootContent => {
    const written = source.slice(...spanOf(node));
    if (losesText(node, source)) return { type: holdsBlocks ? "code" : "inlineCode", value: written };
    if (node.type === "code" && node.lang) return { type: "code", value: written };
    // An entity such as &#x202E; becomes invisible only once it is parsed.
    if (node.type === "text") node.value = visibleText(node.value);
    // Alignment would be a style attribute.
    if (node.type === "table") node.align = null;
    // A list would count 1, 2, 3 whatever numbers were written.
    if (node.type === "listItem" && /^\d/.test(written))
      node.data = { hProperties: { value: String(Number.parseInt(written, 10)) } };
    if ("children" in node) reveal(node, source);
    return node;
  }) as typeof parent.children;
}

/** A remark plugin: whatever markdown would hide is shown as it was written. */
export const hideNothing = () => (tree: Root, file: { toString(): string }) => reveal(tree, file.toString());
