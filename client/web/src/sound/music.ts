/** Loops a score's layers on one clock, and fades each in while it fits the mood. */

import type { Mixer } from "./mixer";
import { type Layer, type Score, type Voice, voiceOf } from "./score";
import { playNote } from "./synth";

const TICKS_PER_BEAT = 4;
/** The time constant of a fade, and how long a layer is still played as it fades out. */
const [FADE_SECONDS, TAIL_SECONDS] = [0.7, 3];
/** How far out of tune a fallen colony's music drifts. */
const DRIFT_SEMITONES = 0.7;

export interface Mood {
  /** Undefined where there is no calendar. */
  season?: string;
  night: boolean;
  /** What a radio is tuned to. It plays in place of all else. */
  channel?: string;
  /** From 0 to 100. */
  danger: number;
  /** From 0, for a colony in health, to 1. */
  failing: number;
}

export function fitsMood(layer: Layer, { season, night, danger, channel }: Mood): boolean {
  const { seasons = [], time } = layer;
  return (
    layer.channel === channel &&
    (seasons.length === 0 || (season ? seasons.includes(season) : !!layer.without_calendar)) &&
    (time === "any" || night === (time === "night")) &&
    danger >= layer.danger_from &&
    danger <= layer.danger_to
  );
}

interface Track {
  layer: Layer;
  voice: Voice;
  channel: GainNode;
  /** No note of it starts after this. It is infinite while the layer fits the mood. */
  heardUntil: number;
}

export class Music {
  private readonly tracks: Track[];
  private readonly origin: number;
  private readonly tickSeconds: number;
  private nextTick = 0;
  private failing = 0;

  constructor(
    private readonly mixer: Mixer,
    score: Score,
  ) {
    this.origin = mixer.context.currentTime;
    this.tickSeconds = 60 / score.tempo / TICKS_PER_BEAT;
    this.tracks = score.layers.map((layer) => {
      const voice = voiceOf(score, layer);
      const channel = mixer.music.channel(voice, 0, layer.pan / 100);
      return { layer, voice, channel, heardUntil: 0 };
    });
  }

  /** With no mood, all of it fades out. */
  setMood(mood: Mood | undefined): void {
    const now = this.mixer.context.currentTime;
    for (const track of this.tracks) {
      const wanted = !!mood && fitsMood(track.layer, mood);
      if (wanted === (track.heardUntil === Infinity)) continue;
      track.heardUntil = wanted ? Infinity : now + TAIL_SECONDS;
      track.channel.gain.setTargetAtTime(wanted ? track.layer.volume / 100 : 0, now, FADE_SECONDS);
    }
    if (!mood || mood.failing === this.failing) return;
    this.failing = mood.failing;
    this.mixer.ruin.set(mood.failing);
  }

  /** Hands the context every note that starts within `seconds`. Notes that are overdue are lost. */
  playAhead(seconds: number): void {
    const elapsed = this.mixer.context.currentTime - this.origin;
    this.nextTick = Math.max(this.nextTick, Math.ceil(elapsed / this.tickSeconds));
    for (; this.nextTick * this.tickSeconds < elapsed + seconds; this.nextTick++) {
      for (const [place, track] of this.tracks.entries()) this.playTick(track, place);
    }
  }

  private playTick({ layer, voice, channel, heardUntil }: Track, place: number): void {
    const start = this.origin + this.nextTick * this.tickSeconds;
    if (start >= heardUntil || this.nextTick % layer.step !== 0) return;
    const due = (this.nextTick / layer.step) % layer.steps;
    // Each layer wanders in a phase of its own, so that they clash.
    const drift = this.failing * DRIFT_SEMITONES * (Math.sin(start * 0.8 + place * 2) - 0.5);
    for (const [step, length, pitch] of layer.notes) {
      if (step !== due) continue;
      const seconds = length * layer.step * this.tickSeconds;
      playNote(voice, { pitch: pitch + drift, start, seconds }, channel);
    }
  }
}
