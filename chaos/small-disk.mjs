// A disk that the run can fill without touching any other: a tmpfs of its own, or a file-size limit on its own server.
import { spawnSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ROOMY = "size=2g";
const MIB = 1 << 20;

const succeeds = (command, ...args) => spawnSync(command, args.map(String)).status === 0;

function filler(folder) {
  const ballast = join(folder, "ballast");
  return {
    fill() {
      const { blocks, bfree, bsize } = statfsSync(folder);
      if (!succeeds("mount", "-o", `remount,size=${(blocks - bfree) * bsize + 4 * MIB}`, folder)) return;
      try {
        writeFileSync(ballast, Buffer.alloc(8 * MIB));
      } catch (error) {
        if (error.code !== "ENOSPC") throw error;
      }
    },
    free() {
      rmSync(ballast, { force: true });
      succeeds("mount", "-o", `remount,${ROOMY}`, folder);
    },
  };
}

const limiter = {
  fill: (pid) => succeeds("prlimit", "--pid", pid, "--fsize=0:"),
  free: (pid) => succeeds("prlimit", "--pid", pid, "--fsize=unlimited:"),
};

/** `fill` and `free` are absent where neither way works. The limit reaches only a server that does its own writing. */
export function smallDisk({ mayLimit }) {
  const folder = mkdtempSync(join(tmpdir(), "allstop-chaos-"));
  // Under root, PostgreSQL runs as another user.
  chmodSync(folder, 0o711);
  const isMounted = succeeds("mount", "-t", "tmpfs", "-o", ROOMY, "tmpfs", folder);
  return {
    folder,
    ...(isMounted ? filler(folder) : mayLimit && succeeds("prlimit", "--version") && limiter),
    remove() {
      if (isMounted) succeeds("umount", "--lazy", folder);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
