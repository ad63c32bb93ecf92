/** One WebSocket to one node: it pairs requests with their replies, and notices a silence. */

import { decode, encode } from "@msgpack/msgpack";
import { t } from "../text/text";
import { type Hello, type Incoming, Refusal } from "./messages";

/** After this long without a message the server is asked for one, and after as long again given up. */
const LONGEST_PATIENCE_MS = 15_000;
/** A node that freezes costs this many silences by itself: the first, and dialling it again. */
const FREE_LAPSES = 3;

export type Reply = Extract<Incoming, { t: "ok" | "error" }>;
export type Unasked = Exclude<Incoming, Reply | Hello>;

interface Waiter {
  resolve(reply: Reply): void;
  reject(error: Refusal): void;
}

export const offline = (): Refusal => new Refusal({ code: "offline", message: t("error.offline") });

/**
 * How long a silence may last. A server with several nodes asks for less than the usual, since there
 * is somewhere else to go. It doubles if it keeps running out, so that a slow link still gets through.
 */
export class Patience {
  asked = LONGEST_PATIENCE_MS;
  private lapses = 0;

  get ms(): number {
    return Math.min(this.asked * 2 ** Math.max(0, this.lapses - FREE_LAPSES), LONGEST_PATIENCE_MS);
  }

  lapse(): void {
    this.lapses++;
  }

  restore(): void {
    this.lapses = 0;
  }
}

export class Line {
  /** Rejects if the socket is lost first. */
  readonly hello: Promise<Hello>;
  onUnasked?: (message: Unasked) => void;
  onLost?: (code?: number) => void;

  private readonly socket: WebSocket;
  private readonly waiters = new Map<number, Waiter>();
  private greeting?: { resolve(hello: Hello): void; reject(error: Refusal): void };
  private lastId = 0;
  private silenceTimer = 0;
  private retiring = false;

  constructor(
    readonly address: Pick<URL, "protocol" | "host">,
    private readonly patience: Patience,
  ) {
    const scheme = address.protocol === "https:" ? "wss" : "ws";
    this.socket = new WebSocket(`${scheme}://${address.host}/ws`, "skep.v1");
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = ({ data }) => this.receive(decode(data) as Incoming);
    this.socket.onclose = ({ code }) => this.close(code);
    this.hello = new Promise((resolve, reject) => {
      this.greeting = { resolve, reject };
    });
    this.awaitSignOfLife();
  }

  /** Whether every request has had its answer. */
  get idle(): boolean {
    return this.waiters.size === 0;
  }

  /** Rejects only if the reply can no longer come. */
  ask(type: string, fields: object = {}): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.socket.readyState !== WebSocket.OPEN) return reject(offline());
      const id = ++this.lastId;
      this.waiters.set(id, { resolve, reject });
      this.socket.send(encode({ ...fields, t: type, id }, { ignoreUndefined: true }).slice());
    });
  }

  /** Tells of nothing more but replies, and closes after the last. */
  retire(): void {
    this.onUnasked = this.onLost = undefined;
    this.retiring = true;
    if (this.idle) this.close();
  }

  close(code?: number): void {
    if (!this.socket.onclose) return;
    clearTimeout(this.silenceTimer);
    Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.onLost?.(code);
    this.greeting?.reject(offline());
    for (const waiter of this.waiters.values()) waiter.reject(offline());
    this.waiters.clear();
  }

  private receive(message: Incoming): void {
    if (message.t === "hello") this.patience.asked = message.patience_ms ?? LONGEST_PATIENCE_MS;
    this.awaitSignOfLife();
    if (message.t === "hello") {
      this.greeting?.resolve(message);
    } else if (message.t === "ok" || message.t === "error") {
      const id = message.re ?? 0;
      this.waiters.get(id)?.resolve(message);
      this.waiters.delete(id);
      if (this.retiring && this.idle) this.close();
    } else {
      this.onUnasked?.(message);
    }
  }

  /** A socket whose node has frozen, or whose laptop slept, looks open, and a page cannot ping. */
  private awaitSignOfLife(): void {
    const giveUp = (): void => {
      this.patience.lapse();
      this.close();
    };
    const probe = (): void => {
      const isOpen = this.socket.readyState === WebSocket.OPEN;
      this.silenceTimer = setTimeout(giveUp, isOpen ? this.patience.ms : 0);
      this.ask("echo").then(
        () => this.patience.restore(),
        () => {},
      );
    };
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(probe, this.patience.ms);
  }
}
