import type { z } from "zod";
import type { PersonActor } from "@/lib/contracts/actor";
import { bulkDecided, bulkDecideInput, type Status } from "@/lib/contracts/calls";
import { asRefusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { verb } from "../verb";
import { STATUS_OF } from "./call";
import { type Decision, decideIn } from "./decide-call";
import { openGate } from "./gate-context";
import { STRIDE } from "./in-strides";

type Result = z.output<typeof bulkDecided>["results"][number];

export const decideSome = (actor: PersonActor, decisions: Decision[]) =>
  write(async (tx) => {
    const gate = await openGate(
      tx,
      decisions.map(({ id }) => id),
    );
    const results = decisions.map((decision): Result => {
      try {
        return { id: decision.id, ok: true, status: STATUS_OF[decideIn(gate, actor, decision).state] };
      } catch (error) {
        const { code, message, fields } = asRefusal(error);
        return {
          id: decision.id,
          ok: false,
          status: fields.current_status as Status | undefined,
          error: code,
          message,
        };
      }
    });
    await gate.ledger.save();
    return results;
  });

export const decideMany = verb({
  does: "approve or deny calls",
  right: "decide",
  input: bulkDecideInput,
  output: bulkDecided,
  async run(actor, { ids, verdict, reason, revisions = {} }) {
    const shown = new Map(Object.entries(revisions));
    const decisions = [...new Set(ids)].map((id) => ({ id, verdict, reason, revision: shown.get(id) }) as const);
    const results: Result[] = [];
    while (decisions.length > 0) results.push(...(await decideSome(actor, decisions.splice(0, STRIDE))));
    const succeeded = results.filter((result) => result.ok).length;
    return { results, succeeded, failed: results.length - succeeded };
  },
});
