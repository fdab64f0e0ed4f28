import { nothing } from "@/lib/contracts/fields";
import { reviewerTest } from "@/lib/contracts/rules";
import { verb } from "../verb";
import { askReviewer } from "./reviewer";

export const testReviewer = verb({
  does: "test the reviewer",
  right: "manage_people",
  input: nothing,
  output: reviewerTest,
  async run() {
    const { verdict, text } = await askReviewer({
      intent: "What is the weather in Oslo?",
      tool: "weather.read",
      payload: { city: "Oslo" },
      sources: [],
    });
    return { ok: verdict !== "none", detail: verdict === "none" ? text : `It answered "${verdict}": ${text}` };
  },
});
