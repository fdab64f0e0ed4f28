import { once } from "node:events";
import { createConnection } from "node:net";
import { afterwards } from "./servers.mjs";

/**
 * A kept-alive connection that does not parse HTTP. On a shared machine, a real client's work on 10,000 answers
 * would be most of what is timed. It suits only answers that arrive in one piece.
 */
export async function connect({ origin }) {
  const { hostname, port } = new URL(origin);
  const socket = createConnection({ host: hostname, port, noDelay: true });
  afterwards(() => socket.destroy());
  await once(socket, "connect");
  let hear;
  socket.on("data", (answer) => hear(answer)).on("error", (error) => hear?.(error.message));

  return {
    close: () => socket.destroy(),
    /** Resolves when the answer comes, which must contain `expect`. */
    ask(method, path, token, value, expect) {
      const body = value ? JSON.stringify(value) : "";
      const head = `${method} ${path} HTTP/1.1\r\nhost: ${hostname}\r\nauthorization: Bearer ${token}`;
      socket.write(`${head}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
      return new Promise((resolve, reject) => {
        hear = (answer) => (answer.includes(expect) ? resolve() : reject(new Error(`Wrong answer: ${answer}`)));
      });
    },
  };
}
