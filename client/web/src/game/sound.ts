/** Short synthesised sounds for events. */

import type { EventName } from "../generated/schema";
import { settings } from "./settings";

const VOLUME = 0.07;

/** `called` tells a player that the others are waiting, and `pinged` that an ally has marked a tile. */
type SoundName = EventName | "called" | "pinged";

/** Pitches are in hertz, one after another, and each lasts `seconds`. */
const TUNES: Partial<
  Record<SoundName, { wave: OscillatorType; pitches: number[]; seconds: number }>
> = {
  called: { wave: "sine", pitches: [784, 988, 1319], seconds: 0.16 },
  pinged: { wave: "sine", pitches: [1175, 1175], seconds: 0.08 },
  turn_began: { wave: "sine", pitches: [392, 523], seconds: 0.09 },
  acted: { wave: "triangle", pitches: [740, 560], seconds: 0.04 },
  hurt: { wave: "square", pitches: [150, 110], seconds: 0.05 },
  died: { wave: "sawtooth", pitches: [220, 165, 110], seconds: 0.08 },
  healed: { wave: "sine", pitches: [660, 880], seconds: 0.08 },
  built: { wave: "triangle", pitches: [392, 494, 587], seconds: 0.1 },
  trained: { wave: "triangle", pitches: [587, 784], seconds: 0.1 },
  researched: { wave: "sine", pitches: [523, 659, 784, 1047], seconds: 0.1 },
  objective_met: { wave: "triangle", pitches: [523, 659, 784, 659, 1047], seconds: 0.12 },
  wave_announced: { wave: "sawtooth", pitches: [147, 147, 196], seconds: 0.2 },
  wave_landed: { wave: "sawtooth", pitches: [196, 147, 98], seconds: 0.24 },
};

let audio: AudioContext | undefined;

/** Plays each sound at its delay in milliseconds. Equal sounds at the same moment play once. */
export function playSounds(sounds: [name: SoundName, delay: number][]): void {
  if (!settings.get("volume") || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [name, delay] of new Map(sounds.map((sound) => [String(sound), sound])).values()) {
    const { wave, pitches = [], seconds = 0 } = TUNES[name] ?? {};
    for (const [i, frequency] of pitches.entries()) {
      const start = audio.currentTime + delay / 1000 + i * seconds;
      const tone = new OscillatorNode(audio, { type: wave, frequency });
      const envelope = new GainNode(audio);
      envelope.gain
        .setValueAtTime(VOLUME, start)
        .exponentialRampToValueAtTime(0.001, start + seconds * 2);
      tone.connect(envelope).connect(audio.destination);
      tone.start(start);
      tone.stop(start + seconds * 2);
    }
  }
}
