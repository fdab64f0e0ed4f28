import { Component, lazy, type ReactNode, Suspense } from "react";
import { useHydrated } from "@/app/_ui/use-hydrated";
import { ExactText } from "./exact";

const Markdown = lazy(() => import("./markdown"));

export const MAX_RENDERED_LENGTH = 20_000;
const MAX_COLOURED_RUNS = 2000;
const LINE_LOOKS: Record<string, string> = { "+": "bg-go-tint text-go", "-": "bg-danger-tint text-danger" };

class OrSource extends Component<{ source: ReactNode; children: ReactNode }> {
  state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });
  render() {
    return this.state.failed ? (
      this.props.source
    ) : (
      <Suspense fallback={this.props.source}>{this.props.children}</Suspense>
    );
  }
}

/** Parsed only in the browser: markdown can be made slow, and the server must stay free to take a pause. */
export function RenderedMarkdown({ body }: { body: string }) {
  const source = <ExactText text={body} />;
  if (!useHydrated()) return source;
  return (
    <OrSource key={body} source={source}>
      <div data-rendered>
        <Markdown source={body} />
      </div>
    </OrSource>
  );
}

export function ColouredDiff({ body }: { body: string }) {
  const runs = body.match(/(?:\+[^\n]*\n?)+|(?:-[^\n]*\n?)+|[^\n]+\n?|\n/g) ?? [];
  if (runs.length > MAX_COLOURED_RUNS) return <ExactText text={body} />;
  return runs.map((run, index) => (
    <div key={index} className={`-mx-4 px-4 ${LINE_LOOKS[run.charAt(0)] ?? ""}`}>
      <ExactText text={run} />
    </div>
  ));
}
