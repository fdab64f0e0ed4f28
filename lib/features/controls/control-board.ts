import { type ControlTarget, type ControlType, type ControlValue, PAUSED_CONTROL } from "@/lib/contracts/controls";
import type { Row } from "@/lib/platform/runtime";
import { snapshot } from "@/lib/platform/snapshot";
import { fromStored } from "@/lib/platform/stored-json";

export interface KnownControl extends Omit<Row.Control, "type" | "value" | "options"> {
  type: ControlType;
  value: ControlValue;
  options?: string[];
}

/** A control's value for one agent, by name. Undefined when there is no such control. */
export type ControlValues = (name: string) => ControlValue | undefined;

export class ControlBoard {
  private readonly byKey: Map<string, KnownControl>;

  constructor(readonly all: KnownControl[]) {
    this.byKey = new Map(all.map((control) => [`${control.agent}/${control.name}`, control]));
  }

  /** The control set for exactly this agent or, with an empty one, for every agent. */
  at(name: string, agent: string): KnownControl | undefined {
    return this.byKey.get(`${agent}/${name}`);
  }

  /** An agent's own control comes before the one for every agent. */
  find(name: string, agent: string): KnownControl | undefined {
    return this.at(name, agent) ?? this.at(name, "");
  }

  seenBy(agent: string): KnownControl[] {
    return this.all.filter((control) => this.find(control.name, agent) === control);
  }

  /** The board as it would be with `next` in a control's place, or with nothing there. */
  with({ name, agent }: ControlTarget, next?: KnownControl): ControlBoard {
    const replaced = this.at(name, agent);
    return new ControlBoard(this.all.filter((control) => control !== replaced).concat(next ?? []));
  }

  valuesFor(agent: string, isHeld = false): ControlValues {
    return (name) => (name === PAUSED_CONTROL ? isHeld : this.find(name, agent)?.value);
  }
}

export const controlBoard = snapshot("controls", "controls", async (db) => {
  const rows = await db.control.findMany({ orderBy: [{ name: "asc" }, { agent: "asc" }] });
  return new ControlBoard(
    rows.map((row) => ({
      ...row,
      type: row.type as ControlType,
      value: JSON.parse(row.value),
      options: fromStored<string[]>(row.options),
    })),
  );
});
