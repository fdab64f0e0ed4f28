import { DONE, done, nothing } from "@/lib/contracts/fields";
import { reader } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { verb } from "../verb";

/** Stands before the name of a device on which Allstop has been opened from the home screen. It is stored. */
export const INSTALLED = "Installed app, ";

/** The app says this at each start, since on Android it shares the browser's sign-in and has none of its own. */
export const noteInstalled = verb({
  does: "note that the app is installed",
  right: "own_account",
  input: nothing,
  output: done,
  async run({ credentialId: id }) {
    const device = await reader().credential.findUnique({ where: { id }, select: { kind: true, name: true } });
    if (device?.kind !== "device" || device.name.startsWith(INSTALLED)) return DONE;
    return write(async (tx) => {
      await tx.db.credential.updateMany({ where: { id }, data: { name: INSTALLED + device.name } });
      tx.changed("alerts");
      return DONE;
    });
  },
});
