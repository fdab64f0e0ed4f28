import type { Api } from "./api.js";
import { AllstopError, ApiError } from "./errors.js";
import type { Json } from "./json.js";

export type ControlValue = boolean | number | string;

const hasValue = (body: Record<string, unknown>) => typeof body.key === "string" && "value" in body;

function pathOf(key: string): string {
  // In an address these name another endpoint, however they are escaped.
  if (typeof key !== "string" || /^\.{0,2}$/.test(key.trim())) {
    throw new AllstopError("invalid_input", 'A key must be text, and not empty, "." or "..".');
  }
  return `/v1/values/${encodeURIComponent(key)}`;
}

/** What people have set for this agent. Nothing is cached and nothing has a default, so no stale limit is obeyed. */
export class Controls {
  constructor(private readonly api: Api) {}

  async get<Value extends ControlValue = ControlValue>(name: string): Promise<Value> {
    const key = `control:${name.replace(/^\s*control\s*:/i, "")}`;
    try {
      return (await this.api.get<{ value: Value }>(pathOf(key), { expect: hasValue })).value;
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      throw new AllstopError("not_found", `There is no control "${name}". A person adds it under More, Controls.`);
    }
  }

  async all(): Promise<Record<string, ControlValue>> {
    const { controls } = await this.api.get<{ controls: { name: string; value: ControlValue }[] }>("/v1/controls", {
      expect: (body) => Array.isArray(body.controls),
    });
    return Object.fromEntries(controls.map(({ name, value }) => [name, value]));
  }
}

/** The agent's own notes and counters, which all its instances share. */
export class Values {
  constructor(private readonly api: Api) {}

  async get<Value = Json>(key: string): Promise<Value | undefined> {
    try {
      return (await this.api.get<{ value: Value }>(pathOf(key), { expect: hasValue })).value;
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
    }
  }

  async set(key: string, value: unknown): Promise<void> {
    await this.api.request("PUT", pathOf(key), { value }, { expect: hasValue });
  }

  async delete(key: string): Promise<void> {
    await this.api.request("DELETE", pathOf(key), undefined, { expect: hasValue });
  }

  /** Resolves with the new count. It is never sent twice: if its answer is lost, it rejects, and may have counted. */
  async increment(key: string, options: { by?: number; resets?: "hourly" | "daily" } = {}): Promise<number> {
    const expect = ({ value }: Record<string, unknown>) => typeof value === "number";
    return (await this.api.post<{ value: number }>(`${pathOf(key)}/increment`, options, { expect })).value;
  }
}
