import { expect, test, vi } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { Allstop } from "../src/index";

const app = await startAllstop();

test("a failure that quotes a tool stays one line of text in the default log", async () => {
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  const allstop = new Allstop({ url: app.origin, key: (await app.agent()).token });
  const task = async () => {
    await allstop.close();
    throw new Error("a\u001b[2J\nb\u202e");
  };
  await allstop.loop(task, { everySeconds: 0 });
  await allstop.close();
  expect(printed).toHaveBeenCalledWith(expect.stringMatching(/allstop: failed: a⟨U\+001B⟩\[2J⟨U\+000A⟩b⟨U\+202E⟩$/));
});
