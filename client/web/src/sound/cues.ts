/** Chooses and plays the short sounds for what happens. */

import type { Mixer } from "./mixer";
import { type Cue, type Score, voiceOf } from "./score";
import { playNote } from "./synth";

const REPEAT_SECONDS = 0.06;
const MAX_SOUNDING = 12;
/** A note that starts in the past loses its attack, and clicks. */
const LEAD_SECONDS = 0.015;

/** An event, in the terms that a cue asks about. */
export interface Happening {
  event: Cue["event"];
  subject?: string;
  piece?: string;
  side?: "own" | "other";
}

function fits(cue: Cue, { event, subject = "", piece = "", side }: Happening): boolean {
  return (
    cue.event === event &&
    (!cue.subjects?.length || cue.subjects.includes(subject)) &&
    (!cue.pieces?.length || cue.pieces.includes(piece)) &&
    (cue.side === "any" || cue.side === side)
  );
}

function particularity({ subjects, pieces, side }: Cue): number {
  return (subjects?.length ? 4 : 0) + (pieces?.length ? 2 : 0) + (side === "any" ? 0 : 1);
}

/** The most particular of those that fit. */
export function cuesFor({ cues }: Score, happening: Happening): Cue[] {
  const fitting = cues.filter((cue) => fits(cue, happening));
  const most = Math.max(...fitting.map(particularity));
  return fitting.filter((cue) => particularity(cue) === most);
}

export class CuePlayer {
  private sounding: { cue: Cue; start: number; end: number }[] = [];

  constructor(
    private readonly mixer: Mixer,
    private readonly score: Score,
  ) {}

  play(happening: Happening): void {
    const start = this.mixer.context.currentTime + LEAD_SECONDS;
    this.sounding = this.sounding.filter(({ end }) => end > start);
    for (const cue of cuesFor(this.score, happening)) {
      if (this.hasRoomFor(cue, start))
        this.sounding.push({ cue, start, end: this.sound(cue, start) });
    }
  }

  /** Only repeats give way in a crowd, so that no warning is drowned by a fight. */
  private hasRoomFor(cue: Cue, start: number): boolean {
    const last = this.sounding.filter((other) => other.cue === cue).at(-1);
    return !last || (start - last.start >= REPEAT_SECONDS && this.sounding.length < MAX_SOUNDING);
  }

  /** Returns when it ends. */
  private sound(cue: Cue, start: number): number {
    const voice = voiceOf(this.score, cue);
    const channel = this.mixer.effects.channel(voice, cue.volume / 100);
    const shift = ((Math.random() - 0.5) * cue.vary) / 100;
    const stepSeconds = cue.step / 1000;
    const ends = cue.notes.map(([step, length, pitch]) =>
      playNote(
        voice,
        { pitch: pitch + shift, start: start + step * stepSeconds, seconds: length * stepSeconds },
        channel,
      ),
    );
    return Math.max(start, ...ends);
  }
}
