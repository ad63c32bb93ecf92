/** A finished run, shown as a spectator would have seen it. The server plays it, at our pace. */

import { decode } from "@msgpack/msgpack";
import { blake2b } from "@noble/hashes/blake2";
import { bytesToHex } from "@noble/hashes/utils";
import { fetchRun } from "../net/api";
import type { Connection } from "../net/connection";
import {
  isRefusal,
  messageOf,
  type Position,
  type Recording,
  type Roster,
  type Seating,
} from "../net/messages";
import { t } from "../text/text";
import { Match } from "./match";

const COMMAND_MS = 450;
const ROUND_MS = 1300;
const MAX_RUN_MIB = 8;

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];

export interface Reel {
  run: string;
  /** For a run that the server may not have. */
  file?: Uint8Array;
}

type Goal = { step: number } | { turn: number };

export async function reelOf(blob: Blob): Promise<Reel> {
  if (blob.size > MAX_RUN_MIB * 2 ** 20)
    throw new Error(t("replay.tooLarge", { limit: MAX_RUN_MIB }));
  const file = new Uint8Array(await blob.arrayBuffer());
  try {
    const { body } = decode(file) as { body: unknown };
    if (body instanceof Uint8Array) return { run: bytesToHex(blake2b(body, { dkLen: 32 })), file };
  } catch {
    // Whatever the decoder found, the advice is the same.
  }
  throw new Error(t("replay.notRun"));
}

export class Replay extends Match {
  recording?: Recording;
  position: Position = { step: 0, turn: 1 };
  /** Whether the server keeps the run, so that a link to it works for anyone. */
  stored = false;
  playing = false;
  speed = 1;
  /** Why the last move through it failed. */
  trouble = "";

  /** Where it is heading, or undefined once it is there. */
  private goal?: Goal;
  private moves: Promise<void> = Promise.resolve();
  private timer = 0;

  constructor(
    connection: Connection,
    readonly reel: Reel,
    turn: number,
    private team: number,
  ) {
    super(connection, { match: "", watch: String(team) });
    this.goal = { turn };
  }

  get atEnd(): boolean {
    return this.position.step === this.recording?.steps;
  }

  /** The turn that it shows, or is about to. */
  get turn(): number {
    return this.goal && "turn" in this.goal ? this.goal.turn : this.position.turn;
  }

  override leave(): void {
    clearTimeout(this.timer);
    super.leave();
  }

  setPlaying(playing: boolean): void {
    this.playing = playing;
    if (playing && this.atEnd) this.seek({ step: 0 });
    else this.schedule(0);
    this.notify();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.notify();
  }

  step(): void {
    this.move(async () => {
      if (!this.atEnd) this.position = await this.ask("step");
    });
  }

  stepBack(): void {
    this.move(() => this.reach({ step: Math.max(0, this.position.step - 1) }));
  }

  /** Of several in quick succession, only the last is sent. */
  seek(goal: Goal): void {
    this.goal = goal;
    this.notify();
    this.move(async () => {
      if (this.goal === goal) await this.reach(goal);
    });
  }

  showTeam(team: number): void {
    this.team = team;
    this.move(() => this.reach({ step: this.position.step }));
  }

  /** Makes a match that goes on from what is on show. */
  async fork(): Promise<{ match: string }> {
    this.setPlaying(false);
    await this.moves;
    // The server may have closed the replay while it lay unused.
    await this.join();
    return this.ask("fork");
  }

  protected override async admit(): Promise<Seating> {
    const recording = await this.open();
    this.recording = recording;
    this.roster ??= await this.rosterOf(recording);
    if (!recording.players.some(({ team }) => team === this.team)) this.team = 0;
    return this.seatingOf(recording);
  }

  protected override async prepare(seating: Seating): Promise<void> {
    await super.prepare(seating);
    await this.reach(this.goal ?? { step: this.position.step });
    this.schedule(0);
  }

  private async open(): Promise<Recording> {
    const { run, file } = this.reel;
    try {
      const recording = await this.ask("replay", { run });
      this.stored = true;
      return recording;
    } catch (error) {
      if (!file || !isRefusal(error, "not_found")) throw error;
      await this.connection.upload(file, () => !this.left);
      return this.ask("replay");
    }
  }

  /** Anyone can write a key into a run, so only those who signed it are named. */
  private async rosterOf({ run, players }: Recording): Promise<Roster> {
    const signers = this.stored ? (await fetchRun(run)).signers : [];
    const seats = players.map(({ key, team, signed }, seat) => {
      const otherwise = signed
        ? bytesToHex(key).slice(0, 12)
        : t("seat.number", { seat: seat + 1 });
      const name = signers.find((signer) => signer.seat === seat)?.name ?? otherwise;
      return { name, team, online: true, ready: true };
    });
    const flags = { lobby: false, private: false, quick: false, ranked: false, rated: false };
    const teams = seats.map(({ team }) => team);
    return { ...flags, started: true, live: false, spectators: true, watching: 0, teams, seats };
  }

  private seatingOf({ players, scenario, kind, pack, seed, options }: Recording): Seating {
    const seat = players.findIndex(({ team }) => team === this.team);
    return { seat, seq: 0, team: this.team, scenario, kind, pack, seed, options };
  }

  /** A turn past the last is the end of the run. */
  private async reach(goal: Goal): Promise<void> {
    const { recording, team } = this;
    if (!recording) return;
    const isPast = "turn" in goal && goal.turn > recording.result.turns;
    const fields = isPast ? { step: recording.steps } : goal;
    this.position = await this.ask("seek", { ...fields, team });
    this.seating = this.seatingOf(recording);
    if (this.goal === goal) this.goal = undefined;
  }

  private move(work: () => Promise<void>): void {
    clearTimeout(this.timer);
    this.moves = this.moves.then(async () => {
      if (this.left) return;
      try {
        await work().catch(async (error) => {
          if (!isRefusal(error, "no_replay")) throw error;
          await this.join();
          await work();
        });
        this.trouble = "";
      } catch (error) {
        this.trouble = isRefusal(error, "offline") ? "" : messageOf(error);
      }
      this.playing &&= !this.atEnd;
      this.schedule((this.position.cmd?.do === "end_turn" ? ROUND_MS : COMMAND_MS) / this.speed);
      this.notify();
    });
  }

  private schedule(waitMs: number): void {
    clearTimeout(this.timer);
    if (this.playing && !this.left) this.timer = setTimeout(() => this.step(), waitMs);
  }
}
