import { createdToken, tokenInput } from "@/lib/contracts/people";
import { write } from "@/lib/platform/writer";
import { verb } from "../verb";
import { addToken } from "./person";

export const createPersonalToken = verb({
  does: "create a personal token",
  right: "own_account",
  input: tokenInput,
  output: createdToken,
  run: (actor, { name }) => write((tx) => addToken(tx, actor, "personal_token", name)),
});
