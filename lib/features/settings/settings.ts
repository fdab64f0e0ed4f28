import { DEFAULT_SETTINGS, type Settings } from "@/lib/contracts/settings";
import { snapshot } from "@/lib/platform/snapshot";

export const currentSettings = snapshot("settings", "settings", async (db): Promise<Settings> => {
  const rows = await db.setting.findMany();
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) };
});
