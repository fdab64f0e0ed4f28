import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { visibleText } from "@/lib/contracts/visible-text";
import { hideNothing } from "./hide-nothing";

// An agent's headings are not the page's: they must not enter its outline.
const Heading: Components["h1"] = ({ children }) => <p className="font-semibold text-lg">{children}</p>;

const components: Components = {
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
  p: ({ children }) => <p className="whitespace-pre-line">{children}</p>,
  input: ({ checked }) => (checked ? "[x]" : "[ ]"),
  a: ({ href, children }) => (
    <>
      {children !== href && <>{children} </>}
      <a href={href} target="_blank" rel="noreferrer" className="font-mono text-[0.9em] underline">
        {children === href ? href : `(${href})`}
      </a>
    </>
  ),
};

export default function Markdown({ source }: { source: string }) {
  return (
    <div className="space-y-3 [&_:is(td,th)]:border [&_:is(td,th)]:border-line [&_:is(td,th)]:px-2 [&_:is(td,th)]:py-1 [&_blockquote]:border-line [&_blockquote]:border-l-4 [&_blockquote]:pl-3 [&_code]:whitespace-break-spaces [&_code]:text-[0.9em] [&_hr]:border-line [&_ol]:list-inside [&_ol]:list-decimal [&_ol>li>p:first-child]:inline [&_li_ol]:pl-5 [&_th]:text-left [&_ul]:list-disc [&_ul]:pl-5">
      <ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }], hideNothing]} components={components}>
        {visibleText(source)}
      </ReactMarkdown>
    </div>
  );
}
