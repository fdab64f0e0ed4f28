import { unescape as decodePercents } from "node:querystring";
import unhomoglyph from "unhomoglyph";
import type { AgentActor } from "@/lib/contracts/actor";
import { Refusal } from "@/lib/platform/refusal";
import { recordRefusal } from "../audit/record-refusal";

const UNSEEN = /[\p{M}\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

// Unicode's table of look-alikes leaves small capitals as they are.
const NAMESPACE = /^co[nɴ][tᴛ][rʀ]o[lʟ]:/i;

function fullyDecoded(key: string): string {
  const decoded = decodePercents(key);
  return decoded === key ? key : fullyDecoded(decoded);
}

const skeleton = (text: string) => unhomoglyph(text).normalize("NFKD").replace(UNSEEN, "");

// Both ways round, since each mapping hides look-alikes from the other: a lunate sigma passes for "c", but NFKD makes it "ς".
const passesForControl = (key: string) => [key, key.normalize("NFKD")].some((form) => NAMESPACE.test(skeleton(form)));

/**
 * A value can never change a control. But one whose key passes for a control's would let an agent believe that it
 * had, and would mislead whoever reads the two side by side.
 */
export async function checkWritable(actor: AgentActor, key: string): Promise<void> {
  if (!passesForControl(fullyDecoded(key))) return;
  // Without the key, so that a flood of different ones still becomes a count.
  await recordRefusal(actor, "access.refused", "set controls");
  throw new Refusal(
    403,
    "read_only",
    'Keys that start with "control:" are set by people, and are read-only to agents. Read them with list_controls, or GET /v1/controls.',
  );
}
