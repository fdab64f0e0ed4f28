import { changes, changesQuery } from "@/lib/contracts/changes";
import { longPoll, screensVersion } from "@/lib/platform/change-feed";
import { sharedScreensVersion } from "@/lib/platform/other-nodes";
import { runtime } from "@/lib/platform/runtime";
import { verb } from "../verb";

export const readChanges = verb({
  does: "follow changes",
  right: "read",
  input: changesQuery,
  output: changes,
  run: (_actor, { since, wait }, request) =>
    longPoll(
      { topics: ["screens"], seconds: wait, request },
      async () => ({ version: runtime().database.isShared ? await sharedScreensVersion() : screensVersion() }),
      ({ version }) => version !== since,
    ),
});
