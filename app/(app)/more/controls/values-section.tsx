import { notFound } from "next/navigation";
import { List, Row, Section } from "@/app/_ui/list";
import { withQuery } from "@/app/_ui/query";
import { ClockTime, TimeAgo } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import type { PersonActor } from "@/lib/contracts/actor";
import { type ListedValue, valuesQuery } from "@/lib/contracts/values";
import { listValues } from "@/lib/features/controls/read-values";

/** A longer value is folded away, so that one note does not push the counters off the screen. */
const SHORT = 20;

function ValueRow({ item, showAgent }: { item: ListedValue; showAgent: boolean }) {
  const text = JSON.stringify(item.value, null, 2);
  const isShort = text.length <= SHORT && !text.includes("\n");
  return (
    <Row
      title={<Visible text={item.key} />}
      detail={
        <>
          {showAgent && `${item.agent} · `}
          <TimeAgo at={item.updated_at} />
          {item.resets_at && (
            <>
              {` · resets ${item.resets}, next `}
              <ClockTime at={item.resets_at} />
            </>
          )}
          {!isShort && (
            <details>
              <summary className="py-3 font-medium text-link">Its value</summary>
              <pre className="whitespace-pre-wrap font-mono text-[0.8125rem]/[1.25rem] text-ink">
                <Visible text={text} />
              </pre>
            </details>
          )}
        </>
      }
      trailing={
        isShort && (
          <span className="font-semibold tabular-nums">
            <Visible text={text} />
          </span>
        )
      }
    />
  );
}

export async function ValuesSection({ me, agent, cursor }: { me: PersonActor; agent?: string; cursor?: string }) {
  const { items, next_cursor } = await listValues(me, valuesQuery.safeParse({ agent, cursor }).data ?? notFound());
  return (
    <Section title="Values and counters" footer="Each agent keeps its own. Rules do not read them.">
      <List>
        {items.map((item) => (
          <ValueRow key={`${item.agent}/${item.key}`} item={item} showAgent={!agent} />
        ))}
        {items.length === 0 && (
          <Row title="No values yet" detail="An agent keeps them at /v1/values, or through MCP." />
        )}
        {next_cursor && <Row href={withQuery("/more/controls", { agent, cursor: next_cursor })} title="Older values" />}
      </List>
    </Section>
  );
}
