/** A pack's sound, as the catalogue has it. docs/pack-reference.md gives each key's meaning and unit. */

import type { EventName } from "../generated/schema";

export interface Voice {
  id: string;
  wave: "sine" | "triangle" | "square" | "sawtooth" | "noise";
  attack: number;
  decay: number;
  sustain: number;
  release: number;
  cutoff: number;
  ring: number;
  ring_ratio: number;
  slide: number;
  slide_time: number;
  detune: number;
  vibrato: number;
  reverb: number;
}

/** What a cue and a layer have in common. */
export interface Part {
  id: string;
  voice: string;
  volume: number;
  step: number;
  steps: number;
  notes: [step: number, length: number, pitch: number][];
}

/** What sets off a cue, and is no event of the game's. */
export type Signal = "called" | "pinged" | "clicked" | "won" | "lost";

export interface Cue extends Part {
  event: EventName | Signal;
  subjects?: string[];
  pieces?: string[];
  side: "any" | "own" | "other";
  vary: number;
}

export interface Layer extends Part {
  seasons?: string[];
  without_calendar?: boolean;
  channel?: string;
  time: "any" | "day" | "night";
  danger_from: number;
  danger_to: number;
  pan: number;
}

export interface Speech {
  id: string;
  voice?: string;
  pitch: number;
  lilt: number;
  speed: number;
  volume: number;
}

export interface Score {
  tempo: number;
  voices: Voice[];
  cues: Cue[];
  layers: Layer[];
  speakers: Speech[];
}

/** The server has checked that there is one. */
export function voiceOf({ voices }: Score, part: Part): Voice {
  const voice = voices.find(({ id }) => id === part.voice);
  if (!voice) throw new Error(`The pack has no voice "${part.voice}".`);
  return voice;
}
