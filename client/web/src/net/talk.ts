/** A match's chat and pings, and whom this browser has muted. */

import { bytesToHex, hexToBytes } from "@noble/hashes/utils";
import type { Connection } from "./connection";
import type { ChatLine, Ping, Push } from "./messages";
import { Observable } from "./observable";

const MUTED_ITEM = "skep.muted";
/** As many as the server takes. The one that was muted longest ago gives way. */
const MAX_MUTED = 64;
const MAX_LINES = 200;
const PING_MS = 8000;

export class Talk extends Observable {
  /** The latest of each seat, until it fades. */
  readonly pings = new Map<number, Ping>();

  private heard: ChatLine[] = [];
  private muted: string[] = localStorage.getItem(MUTED_ITEM)?.match(/[0-9a-f]{64}/g) ?? [];

  constructor(private readonly connection: Connection) {
    super();
  }

  get lines(): ChatLine[] {
    return this.heard.filter(({ key }) => !this.isMuted(key));
  }

  isMuted(key: Uint8Array): boolean {
    return this.muted.includes(bytesToHex(key));
  }

  setMuted(key: Uint8Array, on: boolean): void {
    const others = this.muted.filter((old) => old !== bytesToHex(key));
    this.muted = on ? [...others, bytesToHex(key)].slice(-MAX_MUTED) : others;
    localStorage.setItem(MUTED_ITEM, this.muted.join(" "));
    this.sendMuted();
    this.notify();
  }

  /** Each connection must be told. If this one is lost first, the next will be. */
  sendMuted(): void {
    this.connection.request("mute", { keys: this.muted.map(hexToBytes) }).catch(() => {});
  }

  receive(push: Push): void {
    if (push.t === "chat") {
      // Each join brings the recent lines again.
      const lines = new Map([...this.heard, ...push.lines].map((line) => [line.line, line]));
      this.heard = [...lines.values()].sort((a, b) => a.line - b.line).slice(-MAX_LINES);
      this.notify();
    } else if (push.t === "ping") {
      this.pings.set(push.seat, push);
      this.notify();
      setTimeout(() => {
        if (this.pings.get(push.seat) === push) this.pings.delete(push.seat);
        this.notify();
      }, PING_MS);
    }
  }
}
