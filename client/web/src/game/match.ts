/** One seat in one match. It joins again after each reconnection, and loses no command to one. */

import { bytesToHex } from "@noble/hashes/utils";
import { noteCommitment, proveSeed } from "../net/commitments";
import type { Connection } from "../net/connection";
import {
  type Admission,
  type Answers,
  type Clock,
  type Command,
  type Delta,
  type Ghost,
  isRefusal,
  messageOf,
  type Over,
  type Push,
  pause,
  type Receipt,
  Refusal,
  type Roster,
  type Seating,
} from "../net/messages";
import { Observable } from "../net/observable";
import { Talk } from "../net/talk";
import type { Language } from "../text/languages";
import { t } from "../text/text";
import { Catalogue, nameOf } from "./catalogue";
import { settings } from "./settings";
import { type Changes, View } from "./view";

const RESEND_MS = 300;
const REJOIN_MS = 1000;

interface Letter {
  seq: number;
  cmd: Command;
  turn?: number;
}

/** The last of each, so that a restart need not ask again. */
const recent: { catalogue?: [edition: string, sent: object]; ghost?: [run: string, Ghost] } = {};

export class Match extends Observable {
  seating?: Seating;
  catalogue?: Catalogue;
  roster?: Roster;
  /** `at` is when it came, by `performance.now`. */
  clock?: Clock & { at: number };
  view?: View;
  over?: Over;
  /** Why the seat could not be taken. */
  problem = "";
  /** The problem is that there is no seat left, so watching may still be possible. */
  full = false;
  ghost?: Ghost;
  /** Why the run to be raced is not there. */
  ghostProblem = "";
  /** The match that has taken this one's place. */
  successor?: string;
  readonly talk: Talk;
  /** Tells of each delta. After a snapshot, `view` is a new object and there are no events. */
  readonly changes = new Observable<Changes>();

  /** That of the catalogue, or of the one that is on its way. */
  private language?: Language;
  private seated = false;
  protected left = false;
  private seq = 0;
  /** The number of the last message applied, or undefined while a snapshot is awaited. */
  private n?: number;
  private stops: (() => void)[] = [];

  constructor(
    readonly connection: Connection,
    readonly admission: Admission,
  ) {
    super();
    this.talk = new Talk(connection);
  }

  get id(): string {
    return this.admission.match;
  }

  /** Only players are told of a new one. */
  get invite(): string | undefined {
    return this.roster?.invite ?? this.admission.invite;
  }

  /** A spectator's `seating` is that of the watched team's first seat. */
  get watching(): boolean {
    return this.admission.watch !== undefined;
  }

  /** Whether this player hosts the match. */
  get owned(): boolean {
    return !this.watching && this.connection.identity.is(this.roster?.owner);
  }

  /** A connection plays one match, so leave the last one first. */
  enter(): void {
    const { connection } = this;
    this.stops = [
      connection.listen(() => void this.join()),
      connection.pushes.listen((push) => this.receive(push)),
      settings.listen(() => void this.followLanguage()),
    ];
    connection.nameEntry = (section, id) => nameOf(this.catalogue?.find(section, id) ?? { id });
    void this.join();
  }

  leave(): void {
    this.left = true;
    for (const stop of this.stops) stop();
    // If this fails the connection is gone, which leaves the match as well.
    this.connection.request("leave").catch(() => {});
  }

  /**
   * Resolves once the command is on the server's disk. If the connection drops or the page is
   * reloaded first, it is sent again under the same `seq`, so it is applied once. Call it again only
   * when it has settled.
   */
  send(cmd: Command): Promise<void> {
    return this.deliver({ seq: this.seq + 1, cmd, turn: this.view?.game.turn });
  }

  /** Sends the command, if any, that this tab had no answer to when it was last unloaded. */
  async resume(): Promise<void> {
    const stored = sessionStorage.getItem(this.outboxItem);
    if (stored) await this.deliver(JSON.parse(stored));
  }

  private get outboxItem(): string {
    return `skep.outbox.${this.id}`;
  }

  private async deliver(letter: Letter): Promise<void> {
    sessionStorage.setItem(this.outboxItem, JSON.stringify(letter));
    const doubt = { raised: false };
    try {
      while (!(await this.attempt(letter, doubt)));
    } finally {
      if (!this.left) sessionStorage.removeItem(this.outboxItem);
    }
  }

  /**
   * Returns false if the command may or may not have been applied. A later `store_failed` speaks
   * only of its own attempt, so it does not settle a doubt.
   */
  private async attempt(letter: Letter, doubt: { raised: boolean }): Promise<boolean> {
    await this.until(() => this.n !== undefined);
    if (this.left) return true;
    try {
      await this.connection.request("cmd", letter);
      this.seq = Math.max(this.seq, letter.seq);
      return true;
    } catch (error) {
      doubt.raised ||= isRefusal(error, "offline", "store_unsure");
      const unsettled = doubt.raised && isRefusal(error, "store_failed");
      if (!unsettled && !isRefusal(error, "offline", "store_unsure", "rate_limited")) throw error;
      await pause(RESEND_MS);
      return false;
    }
  }

  async submit(over: Over): Promise<Receipt> {
    if (proveSeed(this.id, over) === "swapped") throw new Error(t("proof.swapped"));
    const sig = this.connection.identity.signRun(over);
    return this.connection.request("submit", { match: this.id, sig });
  }

  protected async join(): Promise<void> {
    this.seated = false;
    this.n = undefined;
    if (this.connection.status !== "online" || this.problem) return;
    try {
      this.talk.sendMuted();
      this.seating = await this.admit();
      this.seated = true;
      this.seq = this.seating.seq;
      noteCommitment(this.id, this.seating.commitment);
      await this.prepare(this.seating);
    } catch (error) {
      // A seat that was had before is worth waiting for, as while the database is away.
      if (this.seating && isRefusal(error, "store_failed", "store_unsure", "busy", "rate_limited"))
        setTimeout(() => this.left || this.join(), REJOIN_MS);
      else if (!isRefusal(error, "offline")) this.problem = messageOf(error);
      this.full = !this.watching && isRefusal(error, "match_full");
    }
    this.notify();
  }

  /** Once it is left, the connection may be another match's, which must hear nothing of this one. */
  protected ask<Type extends keyof Answers>(type: Type, fields?: object): Promise<Answers[Type]> {
    if (this.left) return Promise.reject(new Refusal({ code: "offline", message: "" }));
    return this.connection.request(type, fields);
  }

  /** Fetches what else it takes to show the match. */
  protected async prepare(seating: Seating): Promise<void> {
    await this.summonGhost(seating);
    await this.fetchCatalogue(seating);
  }

  private async fetchCatalogue({ pack }: Pick<Seating, "pack">): Promise<void> {
    const language = settings.get("language");
    const edition = `${bytesToHex(pack)} ${language}`;
    this.language = language;
    if (recent.catalogue?.[0] !== edition) {
      const answer = await this.connection.request("catalogue", { pack, language });
      recent.catalogue = [edition, answer.catalogue];
    }
    if (language !== settings.get("language")) return this.fetchCatalogue({ pack });
    // A copy, since a catalogue is reworded in place.
    const catalogue = new Catalogue(structuredClone(recent.catalogue[1]));
    this.catalogue?.reword(catalogue);
    this.catalogue ??= catalogue;
  }

  private async followLanguage(): Promise<void> {
    if (!this.seating || !this.language || this.language === settings.get("language")) return;
    // If this fails the connection is gone, and joining again fetches it.
    await this.fetchCatalogue(this.seating).catch(() => {});
    this.notify();
  }

  private async summonGhost({ scenario, seed }: Seating): Promise<void> {
    const run = this.admission.ghost;
    if (!run || this.ghost) return;
    try {
      if (recent.ghost?.[0] !== run)
        recent.ghost = [run, await this.connection.request("ghost", { run })];
      const [, ghost] = recent.ghost;
      if (ghost.scenario !== scenario || ghost.seed !== seed) throw new Error(t("ghost.elsewhere"));
      this.ghost = ghost;
      this.ghostProblem = "";
    } catch (error) {
      this.ghostProblem = messageOf(error);
    }
  }

  protected async admit(): Promise<Seating> {
    const { match, invite, watch } = this.admission;
    if (!this.watching) return this.connection.request("join", { match, invite });
    const team = watch === "all" ? watch : Number(watch);
    const answer = await this.connection.request("watch", { match, invite, team });
    return { ...answer, seat: this.seating?.seat ?? 0, seq: 0 };
  }

  private receive(push: Push): void {
    if (!this.seated) return;
    this.talk.receive(push);
    if (push.t === "roster") this.reseat(push);
    else if (push.t === "removed" && push.next) this.successor = push.next;
    else if (push.t === "removed")
      this.problem = t(this.watching ? "watch.removed" : "room.removed");
    else if (push.t === "clock") this.clock = { ...push, at: performance.now() };
    else if (push.t === "over") this.over = push;
    else if (push.t === "snapshot") this.restart(push);
    else if (push.t === "delta") this.advance(push);
    this.notify();
  }

  /** Seats and teams change until the match starts. */
  private reseat(roster: Roster): void {
    this.roster = roster;
    const seat = this.watching
      ? roster.teams.indexOf(this.seating?.team ?? 0)
      : roster.seats.findIndex((player) => this.connection.identity.is(player?.key));
    const team = roster.seats[seat]?.team;
    if (this.seating && team !== undefined) this.seating = { ...this.seating, seat, team };
  }

  private restart(snapshot: Delta): void {
    const [width, height] = snapshot.size ?? [0, 0];
    this.view = new View(width, height);
    this.n = snapshot.n;
    this.view.apply(snapshot);
    const chunks = new Set(Array(this.view.chunkCount).keys());
    this.changes.notify({ events: [], chunks, fresh: true });
  }

  private advance(delta: Delta): void {
    if (!this.view || this.n === undefined) return;
    if (delta.n !== this.n + 1) {
      void this.join();
      return;
    }
    this.n = delta.n;
    this.changes.notify(this.view.apply(delta));
  }
}
