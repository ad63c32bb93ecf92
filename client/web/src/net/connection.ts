/**
 * The player's standing with a server. It dials the page's own address, again with back-off whenever
 * it is lost, and follows a match to the node that has it.
 */

import type { Identity } from "./identity";
import { Line, offline, Patience, type Reply, type Unasked } from "./line";
import {
  type Answers,
  type Hello,
  isRefusal,
  messageOf,
  type Notice,
  type Push,
  pause,
  Refusal,
} from "./messages";
import { Notices } from "./notices";
import { Observable } from "./observable";
import { type EntryNamer, wordNotice, wordRefusalsIn } from "./wording";

const CLOSE_STOPPING = 1001;
const CLOSE_REPLACED = 4001;
const CLOSE_KICKED = 4002;
const PART_BYTES = 60_000;
const FIRST_RETRY_MS = 250;
/** In its place after a node has said that it stops, since the others are ready. */
const HANDOVER_MS = 60;
const LONGEST_RETRY_MS = 8000;
/** For how long a match's node is sought, which is well past the time that a dead one keeps it. */
const SEEK_MS = 30_000;
const LONGEST_SEEK_PAUSE_MS = 750;
/** These choose the connection's match, and so its node. */
const ENTRIES: (keyof Answers)[] = ["join", "watch", "quick", "leave"];

/** `refused`, `replaced` and `dismissed` last until the player opens the connection again. */
export type Status =
  "closed" | "dialling" | "online" | "lost" | "refused" | "replaced" | "dismissed";

const isMoved = (reply: Reply): reply is Reply & { url: string } =>
  reply.t === "error" && reply.code === "moved";

/** The jitter keeps a restarted server's players from all dialling at the same moment. */
const about = (ms: number): number => ms * (0.5 + Math.random());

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

  private line?: Line;
  private name = "";
  private hasNodes = false;
  private retryMs = FIRST_RETRY_MS;
  private readonly patience = new Patience();
  /** How many of ENTRIES have been asked for, and the latest while it is followed to another node. */
  private entries = 0;
  private moving?: Promise<unknown>;
  private errands = 0;
  /** The last `mute`, which a new node must be told too. */
  private muted?: object;

  constructor(readonly identity: Identity) {
    super();
  }

  /** Whether every request has had its answer. */
  get idle(): boolean {
    return this.errands === 0 && (this.line?.idle ?? true);
  }

  open(name: string): void {
    this.name = name;
    this.dismissal = undefined;
    this.setStatus("dialling");
    void this.dial();
  }

  /** Rejects with a Refusal, whose code is `offline` if the answer can no longer come. */
  async request<Type extends keyof Answers>(
    type: Type,
    fields: object = {},
  ): Promise<Answers[Type]> {
    const entry = ENTRIES.includes(type) ? ++this.entries : undefined;
    if (entry) this.moving = undefined;
    else if (this.moving) await this.moving;
    if (type === "mute") this.muted = fields;
    if (this.status !== "online" || !this.line) throw offline();
    const line = this.line;
    const reply = await line.ask(type, fields);
    if (!isMoved(reply)) return this.answerIn(reply);
    const following = this.follow(line, reply, type, fields, entry);
    if (entry === this.entries) this.moving = following.catch(() => {});
    return this.answerIn(await following);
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

  private answerIn<Answer>(reply: Reply): Answer {
    if (reply.t === "error") throw new Refusal(reply, this.nameEntry);
    return wordRefusalsIn(reply, this.nameEntry) as Answer;
  }

  /** Asks at the node that is named. While that is dead, its lease is running out, so ask again. */
  private async follow(from: Line, first: Reply, type: string, fields: object, entry?: number) {
    let home = from;
    const isWanted = (): boolean => !entry || (entry === this.entries && home === this.line);
    const until = performance.now() + SEEK_MS;
    let reply = first;
    this.errands++;
    try {
      for (let wait = FIRST_RETRY_MS / 2; isMoved(reply) && performance.now() < until; wait *= 2) {
        const visit = isWanted() ? await this.visit(reply.url) : undefined;
        if (!visit) await pause(about(Math.min(wait, LONGEST_SEEK_PAUSE_MS)));
        try {
          if (!isWanted() || !this.line) throw offline();
          if (entry && visit) home = this.moveTo(visit);
          const asked = (visit ?? this.line).ask(type, fields);
          // Nothing else would tell of the loss of a line that was opened for this request alone.
          reply = await (visit && !entry ? asked.catch(() => first) : asked);
        } finally {
          if (visit !== this.line) visit?.retire();
        }
      }
      return reply;
    } finally {
      this.errands--;
    }
  }

  /** A line to that node that has logged in, if it can be had. */
  private async visit(url: string): Promise<Line | undefined> {
    let line: Line | undefined;
    try {
      line = new Line(new URL(url), this.patience);
      this.answerIn(await this.logIn(line, await line.hello));
      return line;
    } catch {
      line?.close();
      return undefined;
    }
  }

  private moveTo(line: Line): Line {
    this.adopt(line);
    if (this.muted) line.ask("mute", this.muted).catch(() => {});
    return line;
  }

  private adopt(line: Line): void {
    this.line?.retire();
    this.line = line;
    line.onUnasked = (message) => this.receive(message);
    line.onLost = (code) => this.onLost(code);
  }

  private async dial(): Promise<void> {
    const line = new Line(location, this.patience);
    this.adopt(line);
    try {
      const hello = await line.hello;
      this.publicUrl = hello.url ?? location.origin;
      this.hasNodes = hello.patience_ms !== undefined;
      this.build = hello.build ?? "";
      this.notices.setMute(undefined);
      const answer = this.answerIn<Answers["auth"]>(await this.logIn(line, hello));
      this.identity.name = answer.name;
      this.admin = answer.admin;
      this.retryMs = FIRST_RETRY_MS;
      this.setStatus("online");
    } catch (error) {
      if (isRefusal(error, "banned")) {
        this.dismissal = { kind: "ban", text: messageOf(error) };
      } else if (
        !isRefusal(error, "offline", "busy", "rate_limited", "store_failed", "store_unsure")
      ) {
        // Without a name, this only asked whether the server knows the key.
        this.problem = this.name && messageOf(error);
        this.setStatus("refused");
      }
      line.close();
    }
  }

  private logIn(line: Line, { nonce }: Hello): Promise<Reply> {
    const { identity, name } = this;
    const { host } = line.address;
    const sig = identity.signLogin(nonce, host);
    return line.ask("auth", {
      key: identity.key,
      name,
      host,
      sig,
      invite: this.invite || undefined,
    });
  }

  private receive(message: Unasked): void {
    if (message.t === "notice") this.takeNotice({ ...message, text: wordNotice(message) });
    else this.pushes.notify(message);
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

  private onLost(code?: number): void {
    this.line = this.moving = undefined;
    if (code === CLOSE_STOPPING && this.hasNodes) this.retryMs = HANDOVER_MS;
    if (code === CLOSE_KICKED) this.dismissal ??= { kind: "kick", text: "" };
    if (this.dismissal) {
      this.setStatus("dismissed");
    } else if (code === CLOSE_REPLACED) {
      this.setStatus("replaced");
    } else if (this.status !== "refused") {
      this.setStatus("lost");
      setTimeout(() => this.dial(), about(this.retryMs));
      this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
    }
  }

  private setStatus(status: Status): void {
    this.status = status;
    this.notify();
  }
}
