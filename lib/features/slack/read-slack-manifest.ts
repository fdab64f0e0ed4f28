import { nothing } from "@/lib/contracts/fields";
import { slackManifest } from "@/lib/contracts/slack";
import { runtime } from "@/lib/platform/runtime";
import { verb } from "../verb";
import manifest from "./manifest.json";

export const readSlackManifest = verb({
  does: "read the Slack app's manifest",
  right: "read",
  input: nothing,
  output: slackManifest,
  run: async () => JSON.parse(JSON.stringify(manifest).replaceAll("https://allstop.example.com", runtime().config.url)),
});
