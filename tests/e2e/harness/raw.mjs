/** HTTP written by hand, for what a well-behaved client library would not send. */
import { once } from "node:events";
import { connect } from "node:net";

/** The headers that ask for a WebSocket. */
export const UPGRADE = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": 13,
  "sec-websocket-key": "dGhlIHNhbXBsZSBub25jZQ==",
  "sec-websocket-protocol": "skep.v1",
};

export class RawSocket {
  #bytes = Buffer.alloc(0);

  static async open(server) {
    const raw = new RawSocket(connect(server.port, "127.0.0.1"));
    await once(raw.socket, "connect");
    return raw;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on("data", (more) => {
      this.#bytes = Buffer.concat([this.#bytes, more]);
    });
    // A reset is followed by `close`, which is what tests wait for.
    socket.on("error", () => {});
    this.closed = new Promise((resolve) => socket.on("close", resolve));
  }

  /** Sends a request line such as "GET /", and headers. */
  send(line, headers = {}) {
    const fields = Object.entries({ host: "127.0.0.1", ...headers });
    const lines = [`${line} HTTP/1.1`, ...fields.map((field) => field.join(": "))];
    this.socket.write(`${lines.join("\r\n")}\r\n\r\n`);
    return this;
  }

  async #waitFor(isEnough) {
    while (!isEnough()) {
      if (this.socket.destroyed) throw new Error(`The socket closed after "${this.#bytes}".`);
      await Promise.race([new Promise((wake) => this.socket.once("data", wake)), this.closed]);
    }
  }

  #take(size) {
    const taken = this.#bytes.subarray(0, size);
    this.#bytes = this.#bytes.subarray(size);
    return taken.toString();
  }

  /** The next response: {status, head, body}, and `json` if that is what came. */
  async response() {
    await this.#waitFor(() => this.#bytes.includes("\r\n\r\n"));
    const head = this.#take(this.#bytes.indexOf("\r\n\r\n") + 4);
    const size = Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0);
    await this.#waitFor(() => this.#bytes.length >= size);
    const body = this.#take(size);
    const json = head.includes("application/json") ? JSON.parse(body) : undefined;
    return { status: Number(head.split(" ")[1]), head, body, json };
  }
}
