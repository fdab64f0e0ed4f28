import { readFile } from "node:fs/promises";
import { join } from "node:path";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Screen } from "@/app/_ui/screen";
import { signedIn } from "@/lib/http/page-session";
import { runtime } from "@/lib/platform/runtime";

export const metadata = { title: "An HTTPS address" };

const components: Components = {
  h1: () => null,
  h2: ({ children }) => <h2 className="pt-3 font-semibold text-lg tracking-tight">{children}</h2>,
  pre: ({ children }) => <pre className="card my-2 whitespace-pre-wrap px-4 py-3">{children}</pre>,
  // The manual's other pages are files beside this one, and not screens.
  a: ({ href, children }) =>
    href?.startsWith("https:") ? (
      <a href={href} target="_blank" rel="noreferrer" className="text-link underline">
        {children}
      </a>
    ) : (
      <>
        {children} (<code>docs/{href?.split("#")[0] || "https.md"}</code>)
      </>
    ),
};

/** The manual's own page, since a self-hosted server has no other place to link to. */
export default async function HttpsPage() {
  await signedIn();
  const steps = await readFile(join(/* turbopackIgnore: true */ runtime().config.root, "docs/https.md"), "utf8");
  return (
    <Screen title="An HTTPS address" back={{ href: "/more/start", label: "Getting started" }}>
      <div className="-mt-3 space-y-3 px-1 [&_:is(ol,ul)]:space-y-2 [&_:is(ol,ul)]:pl-6 [&_:is(td,th)]:border-line [&_:is(td,th)]:border-t [&_:is(td,th)]:py-1.5 [&_:is(td,th)]:pr-2 [&_:is(td,th)]:text-left [&_:is(td,th)]:align-top [&_code]:text-[0.875em] [&_ol]:list-decimal [&_table]:text-sm [&_ul]:list-disc">
        <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
          {steps}
        </ReactMarkdown>
      </div>
    </Screen>
  );
}
