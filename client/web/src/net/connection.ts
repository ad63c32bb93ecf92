/** One authenticated WebSocket, which dials again with back-off whenever it is lost. */

import { decode, encode } from "@msgpack/msgpack";
import { t } from "../text/text";
import type { Identity } from "./identity";
import {
  type Answers,
  type Incoming,
  isRefusal,
  messageOf,
  type Notice,
  type Push,
  Refusal,
} from "./messages";
import { Notices } from "./notices";
import { Observable } from "./observable";
import { type EntryNamer, wordNotice, wordRefusalsIn } from "./wording";

const CLOSE_REPLACED = 4001;
const CLOSE_KICKED = 4002;
const PART_BYTES = 60_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;
/** After this long without a message the server is asked for one, and after as long again given up. */
const SILENCE_MS = 15_000;

/** `refused`, `replaced` and `dismissed` last until the player opens the connection again. */
export type Status =
  "closed" | "dialling" | "online" | "lost" | "refused" | "replaced" | "dismissed";

interface Waiter {
  resolve(answer: unknown): void;
  reject(error: Refusal): void;
}

const offline = (): Refusal => new Refusal({ code: "offline", message: t("error.offline") });

export class Connection extends Observable {
  status: Status = "closed";
  /** Why the login was refused. */
  problem = "";
  /** Where other devices reach the server. */
  publicUrl = location.origin;
  /** Whether this key may moderate. */
  admin = false;
  /** The code to register with, on a server that asks for one. */
  invite = "";
  /** The build of the page that the server now hands out, or "" if it has not said. */
  build = "";
  /** Why the status is `dismissed`. */
  dismissal?: Pick<Notice, "kind" | "text">;
  /** Names what refusals speak of, by the catalogue of the match that is being played. */
  nameEntry?: EntryNamer;
  readonly notices = new Notices();
  readonly pushes = new Observable<Push>();

  private socket?: WebSocket;
  private name = "";
  private lastId = 0;
  private retryMs = FIRST_RETRY_MS;
  private silenceTimer = 0;
  private readonly waiters = new Map<number, Waiter>();

  constructor(readonly identity: Identity) {
    super();
  }

  /** Whether every request has had its answer. */
  get idle(): boolean {
    return this.waiters.size === 0;
  }

  open(name: string): void {
    this.name = name;
    this.dismissal = undefined;
    this.setStatus("dialling");
    this.dial();
  }

  /** Rejects with a Refusal, whose code is `offline` if the answer can no longer come. */
  request<Type extends keyof Answers>(type: Type, fields: object = {}): Promise<Answers[Type]> {
    return new Promise((resolve, reject) => {
      const allowed = this.status === "online" || type === "auth";
      if (!allowed || this.socket?.readyState !== WebSocket.OPEN) return reject(offline());
      const id = ++this.lastId;
      this.waiters.set(id, { resolve: resolve as Waiter["resolve"], reject });
      this.socket.send(encode({ ...fields, t: type, id }, { ignoreUndefined: true }).slice());
    });
  }

  /** Sends a file in parts, for `load` or `replay` to take, for as long as it is wanted. */
  async upload(file: Uint8Array, wanted = (): boolean => true): Promise<void> {
    for (let at = 0; wanted() && (at === 0 || at < file.length); at += PART_BYTES)
      await this.request("upload", { at, part: file.subarray(at, at + PART_BYTES) });
  }

  async rename(name: string): Promise<void> {
    this.name = (await this.request("rename", { name })).name;
    this.identity.name = this.name;
    this.notify();
  }

  private dial(): void {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/ws`, "skep.v1");
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      this.awaitSignOfLife();
      this.receive(decode(data) as Incoming);
    };
    socket.onclose = ({ code }) => this.hangUp(code);
    this.socket = socket;
    this.awaitSignOfLife();
  }

  /** A socket that died while the laptop was closed looks open, and a page cannot see its pings. */
  private awaitSignOfLife(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(() => {
      this.request("scenarios").catch(() => {});
      this.silenceTimer = setTimeout(() => this.hangUp(), SILENCE_MS);
    }, SILENCE_MS);
  }

  private receive(message: Incoming): void {
    if (message.t === "hello") {
      this.publicUrl = message.url ?? location.origin;
      this.build = message.build ?? "";
      this.notices.setMute(undefined);
      void this.logIn(message.nonce);
    } else if (message.t === "notice") {
      this.takeNotice({ ...message, text: wordNotice(message) });
    } else if (message.t === "ok" || message.t === "error") {
      const id = message.re ?? 0;
      const waiter = this.waiters.get(id);
      if (message.t === "ok") waiter?.resolve(wordRefusalsIn(message, this.nameEntry));
      else waiter?.reject(new Refusal(message, this.nameEntry));
      this.waiters.delete(id);
    } else {
      this.pushes.notify(message);
    }
  }

  private takeNotice(notice: Notice): void {
    if (notice.kind === "rename" || notice.kind === "erase") {
      // An erased player's name is forgotten here too, or the next visit would register it again.
      this.name = notice.kind === "rename" ? notice.name : "";
      this.identity.name = this.name;
      this.notify();
    }
    if (["kick", "ban", "erase"].includes(notice.kind)) this.dismissal = notice;
    else this.notices.receive(notice);
  }

  private async logIn(nonce: Uint8Array): Promise<void> {
    const { identity, name } = this;
    const { host } = location;
    try {
      const sig = identity.signLogin(nonce, host);
      const invite = this.invite || undefined;
      const answer = await this.request("auth", { key: identity.key, name, host, sig, invite });
      identity.name = answer.name;
      this.admin = answer.admin;
      this.retryMs = FIRST_RETRY_MS;
      this.setStatus("online");
    } catch (error) {
      if (isRefusal(error, "offline")) return;
      if (isRefusal(error, "busy", "rate_limited", "store_failed", "store_unsure"))
        return this.hangUp();
      if (isRefusal(error, "banned")) {
        this.dismissal = { kind: "ban", text: messageOf(error) };
        return this.hangUp();
      }
      // Without a name, this only asked whether the server knows the key.
      this.problem = name && messageOf(error);
      this.setStatus("refused");
      this.hangUp();
    }
  }

  private hangUp(code?: number): void {
    clearTimeout(this.silenceTimer);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    if (code === CLOSE_KICKED) this.dismissal ??= { kind: "kick", text: "" };
    if (this.dismissal) {
      this.setStatus("dismissed");
    } else if (code === CLOSE_REPLACED) {
      this.setStatus("replaced");
    } else if (this.status !== "refused") {
      this.setStatus("lost");
      // The jitter keeps a restarted server's players from all dialling at the same moment.
      setTimeout(() => this.dial(), this.retryMs * (0.5 + Math.random()));
      this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
    }
    for (const waiter of this.waiters.values()) waiter.reject(offline());
    this.waiters.clear();
  }

  private setStatus(status: Status): void {
    this.status = status;
    this.notify();
  }
}
