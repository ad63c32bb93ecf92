/** A player on a real WebSocket. */
import assert from "node:assert/strict";
import { decode, encode } from "@msgpack/msgpack";
import WebSocket from "ws";
import { View } from "./view.mjs";

export class Client {
  /** Every message that has come, in order. */
  received = [];
  /** The same, as the bytes that they came in. */
  frames = [];
  /** Every line of chat that has come. */
  chat = [];
  view = new View();
  #lastId = 0;
  #replies = new Map();
  #unread = [];
  #readers = [];
  #ending;

  /** `options` are those of `ws`, such as `headers`. With a `ca` it dials wss://. */
  static async connect(host, options) {
    const client = new Client(host, options);
    client.hello = await client.next("hello");
    return client;
  }

  constructor(host, options = {}) {
    this.host = host;
    this.socket = new WebSocket(`${options.ca ? "wss" : "ws"}://${host}/ws`, "skep.v1", options);
    this.socket.on("message", (bytes) => {
      this.frames.push(bytes);
      this.#receive(decode(bytes));
    });
    let failure = "";
    this.socket.on("error", (error) => {
      failure = error.message;
    });
    /** Gives {code, reason} once the connection has closed. */
    this.closed = new Promise((resolve) => {
      this.socket.on("close", (code, reason) => {
        this.#ending = new Error(`The connection closed: ${code} ${reason}${failure}`);
        for (const { reject } of [...this.#replies.values(), ...this.#readers])
          reject(this.#ending);
        resolve({ code, reason: String(reason) });
      });
    });
  }

  #receive(message) {
    this.received.push(message);
    if (message.t === "snapshot" || message.t === "delta") this.view.apply(message);
    if (["roster", "clock", "over"].includes(message.t)) this[message.t] = message;
    if (message.t === "chat") this.chat.push(...message.lines);
    const reader = this.#readers.findIndex(({ wants }) => wants(message));
    if (this.#replies.has(message.re)) {
      this.#replies.get(message.re).resolve(message);
      this.#replies.delete(message.re);
    } else if (reader >= 0) {
      this.#readers.splice(reader, 1)[0].resolve(message);
    } else {
      this.#unread.push(message);
    }
  }

  /** Takes the oldest unasked message of that type that passes `test`, or waits for one. */
  async next(type, test = () => true) {
    const wants = (message) => message.t === type && test(message);
    const index = this.#unread.findIndex(wants);
    if (index >= 0) return this.#unread.splice(index, 1)[0];
    if (this.#ending) throw this.#ending;
    return new Promise((resolve, reject) => this.#readers.push({ wants, resolve, reject }));
  }

  /** Sends a request at once, and gives its `ok` or its `error`. */
  async request(t, fields = {}) {
    if (this.#ending) throw this.#ending;
    const id = ++this.#lastId;
    this.socket.send(encode({ t, id, ...fields }, { ignoreUndefined: true }));
    return new Promise((resolve, reject) => this.#replies.set(id, { resolve, reject }));
  }

  /** A request that must succeed. */
  async ok(t, fields) {
    const reply = await this.request(t, fields);
    assert.equal(reply.t, "ok", `${t} was refused with ${reply.code}: ${reply.message}`);
    return reply;
  }

  /** A request that must be refused with that code, and with a sentence that matches. */
  async refused(t, fields, code, sentence = /\w/) {
    const reply = await this.request(t, fields);
    assert.equal(reply.code, code, `${t} ${JSON.stringify(fields)}: ${reply.message ?? "ok"}`);
    assert.match(reply.message, sentence);
    return reply;
  }

  /** The fields of a good `auth` for this connection. */
  credentials(name, identity, host = this.host) {
    const sig = identity.sign("skep-auth-1", this.hello.nonce, host);
    return { key: identity.key, name, host, sig };
  }

  async auth(name, identity) {
    this.identity = identity;
    this.name = (await this.ok("auth", this.credentials(name, identity))).name;
  }

  /** Joins, and waits for the snapshot. */
  join(match, fields = {}) {
    return this.#enter("join", match, fields);
  }

  /** Watches, and waits for the snapshot. */
  watch(match, fields = {}) {
    return this.#enter("watch", match, fields);
  }

  /** Joins a lobby, which has no snapshot to wait for. */
  async gather(match, fields = {}) {
    const reply = await this.ok("join", { match, ...fields });
    await this.settle();
    Object.assign(this, { match, seat: reply.seat, seq: reply.seq });
    return reply;
  }

  /** Waits until the latest message of that type, `roster` or `clock`, passes `test`. */
  async until(type, test) {
    while (!this[type] || !test(this[type])) await this.next(type);
    return this[type];
  }

  async #enter(t, match, fields) {
    const reply = await this.ok(t, { match, ...fields });
    const since = this.received.indexOf(reply);
    await this.next("snapshot", (message) => this.received.indexOf(message) > since);
    Object.assign(this, { match, seat: reply.seat, seq: reply.seq });
    return reply;
  }

  /** Creates a match, a casual `first-wave` unless the fields say otherwise, and joins it. */
  async start(fields = {}) {
    const { match } = await this.ok("create", {
      scenario: "first-wave",
      kind: "casual",
      ...fields,
    });
    await this.join(match);
    return match;
  }

  /** Sends a file in parts, for `load` or `replay`. */
  async upload(file) {
    for (let at = 0; at < file.length; at += 60_000)
      await this.ok("upload", { at, part: file.subarray(at, at + 60_000) });
  }

  /** Sends the next command at once. It must be accepted. */
  command(cmd) {
    return this.ok("cmd", { seq: ++this.seq, cmd });
  }

  /** Waits for the joined match to end, and signs its run. */
  async submit() {
    const { digest } = await this.ended();
    return this.ok("submit", { match: this.match, sig: this.identity.sign("skep-run-1", digest) });
  }

  /** The joined match's `over`, once it has come. */
  async ended() {
    const isOurs = (over) => over?.match === this.match;
    return isOurs(this.over) ? this.over : this.next("over", isOurs);
  }

  /** Waits until all that the server had queued for this connection has come. */
  async settle() {
    await this.request("menu");
  }

  close() {
    this.socket.close();
    return this.closed;
  }
}
