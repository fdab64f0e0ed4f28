import { sealedSetting } from "../settings/sealed-setting";

export const metricsSetting = sealedSetting<{ tokenHash: string; createdAt: number }>("metrics");
