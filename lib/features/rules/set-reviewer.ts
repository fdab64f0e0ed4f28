import { reviewerInput, reviewerView } from "@/lib/contracts/rules";
import { invalidField } from "@/lib/platform/refusal";
import { verb } from "../verb";
import { replaceReviewer } from "./reviewer-setting";

export const setReviewer = verb({
  does: "set up the reviewer",
  right: "manage_people",
  input: reviewerInput,
  output: reviewerView,
  async run(actor, input) {
    const { username, password, search, origin, pathname } = new URL(input.base_url);
    if (username || password || search)
      throw invalidField("base_url", "must hold no password or query; give the key as api_key");
    return replaceReviewer(actor, { ...input, base_url: origin + pathname.replace(/(\/chat\/completions)?\/*$/, "") });
  },
});
