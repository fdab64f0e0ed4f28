import { setUpInput, welcome } from "@/lib/contracts/people";
import { isSameSecret, sign } from "@/lib/platform/crypto";
import { Refusal } from "@/lib/platform/refusal";
import { type Db, linkTo, reader, runtime } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { verb } from "../verb";
import { hashPassword } from "./passwords";
import { addPerson } from "./person";
import { throttle } from "./throttle";

const setUpCode = () => runtime().config.setupCode ?? sign("set-up", null).slice(0, 32);

export const setUpLink = () => linkTo(`/setup?${new URLSearchParams({ code: setUpCode() })}`);

export const needsSetUp = async (db: Db = reader()) => !(await db.person.findFirst({ select: { id: true } }));

async function checkNotSetUp(db?: Db): Promise<void> {
  if (await needsSetUp(db)) return;
  throw new Refusal(409, "already_set_up", "Allstop already has an owner. Sign in, or ask them for an invite.");
}

// An operator may choose a short code.
const guesses = throttle("set-up", { attempts: 20, seconds: 60 });

export const setUp = verb({
  does: "become the first owner",
  right: "public",
  input: setUpInput,
  output: welcome,
  async run(_actor, { code, name, email, password, token }) {
    await checkNotSetUp();
    await guesses.spend("all");
    if (!isSameSecret(code.toLowerCase(), setUpCode().toLowerCase())) {
      throw new Refusal(403, "wrong_code", "That is not the set-up code. Open the link that the server printed.");
    }
    const passwordHash = await hashPassword(password);
    return write(async (tx) => {
      await checkNotSetUp(tx.db);
      return addPerson(tx, { name, email, passwordHash, role: "owner" }, token);
    });
  },
});
