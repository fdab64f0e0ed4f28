import { seal, unseal } from "@/lib/platform/crypto";
import { readFact, saveFact } from "@/lib/platform/facts";
import { snapshot } from "@/lib/platform/snapshot";
import type { Tx } from "@/lib/platform/writer";

/** A setting that holds a secret. It is encrypted, and kept apart from those that everyone may read. */
export function sealedSetting<Value>(name: string) {
  const { read } = snapshot("settings", name, async (db): Promise<Value | undefined> => {
    const sealed = await readFact(db, name);
    return sealed === undefined ? undefined : JSON.parse(unseal(name, sealed));
  });
  async function save(tx: Tx, value: Value | undefined): Promise<void> {
    await saveFact(tx.db, name, value === undefined ? undefined : seal(name, JSON.stringify(value)));
    tx.changed("settings");
  }
  return { read, save };
}
