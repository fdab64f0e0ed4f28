import { createdPauseToken, tokenInput } from "@/lib/contracts/people";
import { linkTo } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { verb } from "../verb";
import { addToken } from "./person";

export const createPauseToken = verb({
  does: "create a pause token",
  right: "respond",
  input: tokenInput,
  output: createdPauseToken,
  async run(actor, { name }) {
    const created = await write((tx) => addToken(tx, actor, "pause_token", name));
    return { ...created, url: linkTo(`/pause/${created.token}`) };
  },
});
