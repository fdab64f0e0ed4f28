import { notFound } from "next/navigation";
import { Screen } from "@/app/_ui/screen";
import { may } from "@/lib/contracts/roles";
import { readMonitoring } from "@/lib/features/monitoring/read-monitoring";
import { readReviewer } from "@/lib/features/rules/read-reviewer";
import { readSettings } from "@/lib/features/settings/read-settings";
import { signedIn } from "@/lib/http/page-session";
import { BACK_TO_MORE } from "../back";
import { MonitoringSection } from "./monitoring-section";
import { RetentionSection } from "./retention-section";
import { ReviewerSection } from "./reviewer-section";
import { SettingRows } from "./setting-rows";

export const metadata = { title: "Settings" };

export default async function SettingsPage() {
  const me = await signedIn();
  if (!may(me.role, "manage_people")) notFound();
  const settings = await readSettings(me, {});
  return (
    <Screen title="Settings" back={BACK_TO_MORE}>
      <SettingRows settings={settings} />
      <RetentionSection settings={settings} />
      <ReviewerSection {...(await readReviewer(me, {}))} />
      <MonitoringSection {...(await readMonitoring(me, {}))} />
    </Screen>
  );
}
