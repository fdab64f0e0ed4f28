// next-auth calls these. Each way of signing in returns the id of a new device, which next-auth puts in its cookie.
import { STRANGER } from "@/lib/contracts/actor";
import { pairingSignIn, passwordSignIn } from "@/lib/contracts/people";
import { newId } from "@/lib/platform/crypto";
import { parseInput, Refusal } from "@/lib/platform/refusal";
import { type Row, reader } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { recordRefusal } from "../audit/record-refusal";
import { isPassword, passwordGuesses } from "./passwords";
import { actorOf } from "./person";
import { afterSecondStep } from "./second-step";
import { throttle } from "./throttle";
import { codeHashOf } from "./typed-codes";

const codeGuesses = throttle("pairing", { attempts: 600, seconds: 60 });

async function addDevice(tx: Tx, person: Row.Person, name: string, by: string): Promise<string> {
  const id = newId("cred");
  await tx.db.credential.create({
    data: { id, kind: "device", name, personId: person.id, createdAt: tx.now, lastUsedAt: tx.now },
  });
  record(tx, actorOf(person, "web"), "access.signed_in", name, { detail: { by } });
  return id;
}

export async function signInWithPassword(input: unknown, deviceName: string): Promise<string> {
  const { email, password, code } = parseInput(passwordSignIn, input);
  await passwordGuesses.spend(email);

  const person = await reader().person.findUnique({ where: { email } });
  if (!(await isPassword(password, person?.passwordHash)) || !person) {
    if (person) void recordRefusal(STRANGER, "access.sign_in_failed", email);
    throw new Refusal(401, "wrong_password", "That email and password do not match.");
  }
  const device = await afterSecondStep(person, code, (tx, checked, by) => addDevice(tx, checked, deviceName, by));
  await passwordGuesses.forgive(email);
  return device;
}

/** Asks for no second step: the code comes from a device or a token that is already past it. */
export async function signInWithCode(input: unknown, deviceName: string): Promise<string> {
  const where = { codeHash: codeHashOf(parseInput(pairingSignIn, input).code) };
  await codeGuesses.spend("all");
  return write(async (tx) => {
    const code = await tx.db.pairingCode.findUnique({ where, include: { credential: { include: { person: true } } } });
    if (!code || code.expiresAt <= tx.now) {
      throw new Refusal(401, "wrong_code", "That code is wrong, used, or older than two minutes. Make a new one.");
    }
    await tx.db.pairingCode.delete({ where });
    return addDevice(tx, code.credential.person, deviceName, "pairing code");
  });
}

export function signOut(deviceId: string): Promise<void> {
  return write(async (tx) => {
    const device = await tx.db.credential.findUnique({ where: { id: deviceId }, include: { person: true } });
    if (!device) return;
    await tx.db.credential.delete({ where: { id: deviceId } });
    record(tx, actorOf(device.person, "web"), "access.signed_out", device.name);
  });
}
