import { ShieldAlert } from "lucide-react";
import { useMemo, useState } from "react";
import { Badge } from "@/app/_ui/badge";
import { Field, VERBATIM } from "@/app/_ui/field";
import { List, Section } from "@/app/_ui/list";
import { Visible } from "@/app/_ui/visible";
import { counted } from "@/app/_ui/words";
import { type Argument, isEditable, isWithin, leavesOf, normalizePath } from "@/lib/contracts/arguments";
import type { Action } from "@/lib/contracts/calls";
import type { Json } from "@/lib/contracts/fields";
import { visibleText } from "@/lib/contracts/visible-text";
import { Editable } from "../_edit/editable";
import { payloadPath } from "../_edit/edits";
import type { Draft } from "../_edit/use-draft";
import { ExactValue, JsonBlock } from "./exact";

const MAX_ROWS = 200;
const MAX_MATCHES = 10;
// Every row repeats the keys above it, so a huge key must not become a row's name.
const MAX_PATH_LENGTH = 500;

interface ArgumentsProps {
  call: Action;
  payload: Json;
  draft?: Draft;
}

function Rows({ call, draft, leaves }: Omit<ArgumentsProps, "payload"> & { leaves: Argument[] }) {
  return (
    <List>
      {leaves.map(({ path, value }) => (
        <li key={path}>
          <Editable
            path={payloadPath(path)}
            name={visibleText(path || "value")}
            value={value}
            draft={isEditable(payloadPath(path), call.editable) ? draft : undefined}
            textClass="font-mono"
            heading={
              <>
                <Visible text={path || "value"} />
                {call.untrusted.some((mark) => mark.path && isWithin(path, mark.path)) && (
                  <Badge label="Untrusted" tone="warn" icon={ShieldAlert} />
                )}
              </>
            }
          >
            {(shown) => <ExactValue value={shown} />}
          </Editable>
        </li>
      ))}
    </List>
  );
}

/** A row for each argument. Too many for rows are shown whole as JSON, with a search for the ones to edit. */
export function Arguments({ call, payload, draft }: ArgumentsProps) {
  const [search, setSearch] = useState("");
  const leaves = useMemo(() => leavesOf(payload), [payload]);
  const whole = useMemo(() => <JsonBlock value={payload} />, [payload]);
  const named = leaves.filter(({ path }) => path.length <= MAX_PATH_LENGTH);

  if (leaves.length <= MAX_ROWS && named.length === leaves.length) {
    return (
      <Section title="Arguments">
        <Rows {...{ call, draft, leaves }} />
      </Section>
    );
  }

  const wanted = normalizePath(search).toLowerCase();
  const matches = wanted ? named.filter(({ path }) => path.toLowerCase().includes(wanted)) : [];
  const edited = named.filter(({ path }) => draft?.typedAt(payloadPath(path)) !== undefined);
  const rows = [...new Set([...matches.slice(0, MAX_MATCHES), ...edited])];
  return (
    <Section title="Arguments" aside={<span className="text-sm text-soft">{counted(leaves.length, "value")}</span>}>
      <Field
        {...VERBATIM}
        type="search"
        label="Find an argument"
        hideLabel
        placeholder="Find an argument by its name"
        hint={
          wanted &&
          `${counted(matches.length, "match", "matches")}${matches.length > MAX_MATCHES ? `, the first ${MAX_MATCHES} below` : ""}`
        }
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      {rows.length > 0 && <Rows {...{ call, draft }} leaves={rows} />}
      <p className="px-1 text-sm text-soft">All of them{draft?.edits.length ? ", before your edits" : ""}:</p>
      {whole}
    </Section>
  );
}
