import { declareIncidentInput, incidentSummary } from "@/lib/contracts/incidents";
import { notFound, Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { savedHolds, scopeName } from "../switch/holds";
import { verb } from "../verb";
import { episodeOf, summaryOf, WITHOUT_ROSTER } from "./episode";

/** For a pause, whether or not it is still on. One that is an incident already is returned as it is. */
export const declareIncident = verb({
  does: "open incidents",
  right: "respond",
  input: declareIncidentInput,
  output: incidentSummary,
  run: (actor, { hold_id: holdId }) =>
    write(async (tx) => {
      const hold = await tx.db.hold.findUnique({ where: { id: holdId }, omit: WITHOUT_ROSTER });
      if (!hold) throw notFound("such hold");
      if (hold.drillId) throw new Refusal(409, "is_drill", "That pause was a drill's. See the drill's report.");
      const { last } = await episodeOf(tx.db, hold, (await savedHolds.read(tx)).marks);
      if (last.kind === "pause" && !(await tx.db.declaredIncident.count({ where: { holdId } }))) {
        await tx.db.declaredIncident.create({ data: { holdId } });
        record(tx, actor, "incident.declared", scopeName(hold), { detail: { hold_id: holdId } });
      }
      return summaryOf(last);
    }),
});
