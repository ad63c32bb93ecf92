/** A speaker's babble: a short note for each syllable, as its letters are typed out. */

import type { Mixer } from "./mixer";
import type { Score, Speech, Voice } from "./score";
import { playNote } from "./synth";

const SYLLABLE_SECONDS = 0.05;
const GAP_SECONDS = 0.07;
const LEAD_SECONDS = 0.015;

/** For a speaker to whom the pack gives none. */
const PLAIN_VOICE: Voice = {
  id: "",
  wave: "triangle",
  attack: 6,
  decay: 90,
  sustain: 30,
  release: 45,
  cutoff: 2600,
  ring: 30,
  ring_ratio: 200,
  slide: -2,
  slide_time: 30,
  detune: 0,
  vibrato: 0,
  reverb: 8,
};

/** A speaker of whom the pack's sound says nothing gets a pitch from its id. */
export function speechOf({ speakers }: Score, id: string): Speech {
  const pitch = 55 + [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 19, 0);
  return speakers.find((one) => one.id === id) ?? { id, pitch, lilt: 3, speed: 40, volume: 35 };
}

export class Babble {
  private quietUntil = 0;

  constructor(
    private readonly mixer: Mixer,
    private readonly score: Score,
  ) {}

  /** A letter always has the same pitch, so a word sounds alike each time that it is said. */
  say(speech: Speech, letter: string): void {
    const start = this.mixer.context.currentTime + LEAD_SECONDS;
    if (start < this.quietUntil || !/[\p{L}\p{N}]/u.test(letter)) return;
    this.quietUntil = start + Math.max(GAP_SECONDS, 3 / speech.speed);
    const voice = this.score.voices.find(({ id }) => id === speech.voice) ?? PLAIN_VOICE;
    const rise = ((letter.toLowerCase().codePointAt(0) ?? 0) * 7) % 11;
    const pitch = speech.pitch + (rise / 5 - 1) * speech.lilt;
    const channel = this.mixer.effects.channel(voice, speech.volume / 100);
    playNote(voice, { pitch, start, seconds: SYLLABLE_SECONDS }, channel);
  }
}
