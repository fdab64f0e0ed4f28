// A TCP relay on loopback that can be made to fail as networks do.
import { connect, createServer } from "node:net";
import { listenOnLoopback } from "./outside";

/** Stands before a port of this machine. `url` is the given address, leading through the relay. */
export async function startRelay(address) {
  const links = new Set();
  let mode = "open";

  const server = createServer({ noDelay: true }, (near) => {
    if (mode === "closed") return void near.destroy();
    const far = connect({ port: Number(new URL(address).port), host: "127.0.0.1", noDelay: true });
    const link = { near, far, isSilent: mode === "silent", losesAnswer: false };
    links.add(link);
    near.on("data", (bytes) => link.isSilent || far.write(bytes));
    far.on("data", (bytes) => (link.losesAnswer ? near.destroy() : link.isSilent || near.write(bytes)));
    for (const [one, other] of [
      [near, far],
      [far, near],
    ]) {
      one
        .on("error", () => {})
        .on("close", () => (link.isSilent || other.end()) && other.destroyed && links.delete(link));
    }
  });
  const url = new URL(address);
  url.port = `${(await listenOnLoopback(server)).port}`;

  function cut() {
    for (const { near, far } of links) for (const socket of [near, far]) socket.destroy();
    links.clear();
  }

  return {
    url: url.href.replace(/\/$/, ""),
    /** Ends every connection. New ones work. */
    cut,
    /** Each connection ends at its next answer, which the other side has sent and so believes to be delivered. */
    loseAnswers() {
      for (const link of links) link.losesAnswer = true;
    },
    /** "closed" refuses at once. "silent" swallows everything, and its connections stay dead after "open". */
    set(next) {
      mode = next;
      if (mode === "closed") cut();
      if (mode === "silent") for (const link of links) link.isSilent = true;
    },
    close() {
      server.close();
      cut();
    },
  };
}
