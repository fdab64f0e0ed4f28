import { nothing } from "@/lib/contracts/fields";
import { reviewerView } from "@/lib/contracts/rules";
import { verb } from "../verb";
import { replaceReviewer } from "./reviewer-setting";

export const removeReviewer = verb({
  does: "remove the reviewer",
  right: "manage_people",
  input: nothing,
  output: reviewerView,
  run: (actor) => replaceReviewer(actor, undefined),
});
