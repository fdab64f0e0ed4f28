import { nothing } from "@/lib/contracts/fields";
import { settings } from "@/lib/contracts/settings";
import { verb } from "../verb";
import { currentSettings } from "./settings";

export const readSettings = verb({
  does: "read the settings",
  right: "read",
  input: nothing,
  output: settings,
  run: () => currentSettings.read(),
});
