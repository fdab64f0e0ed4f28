import { expect, test } from "vitest";
import { writerIdle } from "@/lib/platform/writer";
import { startAllstop } from "@/lib/testing/allstop";
import { OWNER, PASSWORD } from "@/lib/testing/client";
import { findDevice } from "./find-actor";
import { passwordResetLink } from "./reset-password";
import { signInWithCode, signInWithPassword } from "./sign-in";

const app = await startAllstop();
const stranger = app.client();

const signIn = (email, password = PASSWORD) => signInWithPassword({ email, password }, "A phone");
const ownerId = (await app.owner.get("/v1/people")).items[0].id;

test("set-up works once", async () => {
  const answer = await stranger.send("POST", "/v1/setup", { ...OWNER, code: "code", email: "late@example.com" });
  expect([answer.status, answer.body.code]).toEqual([409, "already_set_up"]);
});

test("an invite works once, for a week, and not after its sender has lost the right", async () => {
  const admin = await app.person("admin");
  const accept = ({ code }) =>
    stranger.status("POST", "/v1/invites/accept", { code: ` ${code}\n`, name: "New", password: PASSWORD });
  const invite = (email, by = app.owner) => by.post("/v1/invites", { email, role: " Viewer" });
  const [first, orphan, late] = [
    await invite(" A@Example.com "),
    await invite("b@example.com", admin),
    await invite("c@example.com"),
  ];

  expect((await Promise.all([accept(first), accept(first)])).sort()).toEqual([201, 404]);
  await app.owner.put(`/v1/people/${admin.id}`, { role: "viewer" });
  expect(await accept(orphan)).toBe(404);
  app.skip(7 * 86_400);
  expect(await accept(late)).toBe(404);
  expect(await app.owner.status("POST", "/v1/invites", { email: "a@example.com", role: "admin" })).toBe(409);
});

test("only an owner invites, makes or removes an owner, and the last owner stays", async () => {
  const admin = await app.person("admin");
  const { items } = await app.owner.get("/v1/credentials");
  expect([
    await admin.status("POST", "/v1/invites", { email: "o@example.com", role: "owner" }),
    await admin.status("PUT", `/v1/people/${admin.id}`, { role: "owner" }),
    await admin.status("PUT", `/v1/people/${ownerId}`, { role: "viewer" }),
    await admin.status("DELETE", `/v1/people/${ownerId}`),
    await admin.status("DELETE", `/v1/credentials/${items[0].id}`),
    await app.owner.status("PUT", `/v1/people/${ownerId}`, { role: "admin" }),
    await app.owner.status("DELETE", `/v1/people/${ownerId}`),
  ]).toEqual([403, 403, 403, 403, 403, 409, 409]);
});

test("a changed role and a removal take effect on the next request, for pause tokens too", async () => {
  const person = await app.person("security");
  const bookmark = app.client((await person.post("/v1/pause-tokens", { name: "Bookmark" })).token);
  const device = await signIn(person.email);
  await app.owner.put(`/v1/people/${person.id}`, { role: "viewer" });
  expect([await person.status("POST", "/v1/switch/pause"), await bookmark.status("POST", "/v1/switch/pause")]).toEqual([
    403, 401,
  ]);
  await app.owner.delete(`/v1/people/${person.id}`);
  expect([await person.status("GET", "/v1/switch"), await findDevice(device)]).toEqual([401, undefined]);
});

test("a device stays signed in while it is used, and lapses after 90 days without", async () => {
  const { email } = await app.person("viewer");
  const [used, unused] = [await signIn(` ${email.toUpperCase()} `), await signIn(email)];
  app.skip(60 * 86_400);
  await findDevice(used);
  await writerIdle();
  app.skip(31 * 86_400);
  expect([(await findDevice(used))?.email, await findDevice(unused)]).toEqual([email, undefined]);
});

test("a pairing code works once, however it is typed, for two minutes", async () => {
  const { code } = await app.owner.post("/v1/pairing-codes");
  const typed = ` ${code.toLowerCase().replace("-", " ").replaceAll("0", "o").replaceAll("1", "l")} `;
  expect((await findDevice(await signInWithCode({ code: typed }, "A phone"))).role).toBe("owner");
  await expect(signInWithCode({ code }, "A phone")).rejects.toThrow("wrong, used, or older");
  const late = await app.owner.post("/v1/pairing-codes");
  app.skip(121);
  await expect(signInWithCode(late, "A phone")).rejects.toThrow("wrong, used, or older");
});

test("guessing is throttled without locking out whoever is signed in", async () => {
  const person = await app.person("developer");
  const device = await signIn(person.email);
  const guesses = await Promise.all(
    Array.from({ length: 12 }, () => signIn(person.email, "wrong").catch((error) => error.status)),
  );
  expect(guesses.sort()).toEqual([...Array(10).fill(401), 429, 429]);
  await expect(signIn(person.email)).rejects.toThrow(/Try again in \d+ minutes, or use a pairing code/);

  expect((await findDevice(device)).email).toBe(person.email);
  await person.post("/v1/switch/pause");
  expect(await signInWithCode(await person.post("/v1/pairing-codes"), "A phone")).toMatch(/^cred_/);
});

test("a reset link works once, and signs every device out", async () => {
  const { email } = await app.person("viewer");
  const device = await signIn(email);
  const code = new URL(await passwordResetLink(email)).searchParams.get("code");
  const reset = (given, password) => stranger.status("POST", "/v1/password/reset", { code: given, password });
  expect([await reset(`${code}0`, "a new long password"), await reset(code, "short")]).toEqual([403, 400]);
  expect([await reset(code, "a new long password"), await reset(code, "another long password")]).toEqual([200, 403]);
  expect(await findDevice(device)).toBeUndefined();
  expect(await signIn(email, "a new long password ")).toMatch(/^cred_/);
});

test("revoking a token ends its pushes", async () => {
  const person = await app.person("admin");
  const { id, token } = await person.post("/v1/tokens", { name: "Laptop" });
  await app.client(token).post("/v1/push/subscriptions", app.outside.phone().subscription);
  await person.delete(`/v1/credentials/${id}`);
  expect([await app.client(token).status("GET", "/v1/push"), (await person.get("/v1/push")).subscriptions]).toEqual([
    401,
    [],
  ]);
});
