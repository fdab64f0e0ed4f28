import { isDeepStrictEqual } from "node:util";
import { type Settings, settings, settingsChange } from "@/lib/contracts/settings";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { currentSettings } from "./settings";

export const changeSettings = verb({
  does: "change the settings",
  right: "manage_people",
  input: settingsChange,
  output: settings,
  run: (actor, change) =>
    write(async (tx) => {
      const before = await currentSettings.read(tx);
      for (const [name, to] of Object.entries(change)) {
        const from = before[name as keyof Settings];
        if (to === undefined || isDeepStrictEqual(from, to)) continue;
        const value = JSON.stringify(to);
        await tx.db.setting.upsert({ where: { name }, create: { name, value }, update: { value } });
        tx.changed("settings");
        record(tx, actor, "settings.changed", name, { detail: { from, to } });
      }
      return currentSettings.read(tx);
    }),
});
