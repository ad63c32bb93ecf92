/** Makes one note out of oscillators or noise, a filter and an envelope. */

import type { Voice } from "./score";

/** An approach by `setTargetAtTime` is within 1% of its goal after this many time constants. */
const SETTLED = 4.6;
const VIBRATO_HZ = 5.2;
const NOISE_Q = 1.4;
const NOISE_SECONDS = 2;

/** Times are the context's, in seconds. `pitch` is as in MIDI, and need not be whole. */
export interface Note {
  pitch: number;
  start: number;
  seconds: number;
}

/** What makes a tone: the sources to start, and the parameters that bend its pitch, in cents. */
interface Tone {
  sources: AudioScheduledSourceNode[];
  bends: AudioParam[];
}

const noises = new WeakMap<BaseAudioContext, AudioBuffer>();

/** Always the same, since an echo made of other noise would favour other notes. */
export function whiteNoise(context: BaseAudioContext, seconds: number, channels = 1): AudioBuffer {
  const buffer = context.createBuffer(channels, seconds * context.sampleRate, context.sampleRate);
  let state = 1;
  const next = (): number => {
    state = (state * 48_271) % (2 ** 31 - 1);
    return state / 2 ** 30 - 1;
  };
  for (let channel = 0; channel < channels; channel++) {
    const samples = buffer.getChannelData(channel);
    samples.set(samples.map(next));
  }
  return buffer;
}

/** A browser warns of a frequency that its sample rate cannot hold. */
export function playable(context: BaseAudioContext, hertz: number): number {
  return Math.min(hertz, context.sampleRate * 0.45);
}

function noiseBand(frequency: number, out: AudioNode): Tone {
  const { context } = out;
  const buffer = noises.get(context) ?? whiteNoise(context, NOISE_SECONDS);
  noises.set(context, buffer);
  const source = new AudioBufferSourceNode(context, { buffer, loop: true });
  const band = new BiquadFilterNode(context, { type: "bandpass", frequency, Q: NOISE_Q });
  // A low band is a narrow one, and would be faint.
  const share = (Math.PI * frequency) / (NOISE_Q * context.sampleRate);
  const level = new GainNode(context, { gain: 0.6 / Math.sqrt(share) });
  source.connect(band).connect(level).connect(out);
  return { sources: [source], bends: [band.detune] };
}

function oscillators(voice: Voice, frequency: number, start: number, out: AudioNode): Tone {
  const { context } = out;
  const type = voice.wave as OscillatorType;
  const spread = voice.detune ? [-voice.detune / 2, voice.detune / 2] : [0];
  const sources = spread.map((detune) => new OscillatorNode(context, { type, frequency, detune }));
  const level = new GainNode(context, { gain: 1 / sources.length });
  for (const source of sources) source.connect(level);
  level.connect(out);
  if (voice.ring) {
    const ringHz = playable(context, (frequency * voice.ring_ratio) / 100);
    const ring = new OscillatorNode(context, { frequency: ringHz });
    const depth = new GainNode(context, { gain: (ringHz * voice.ring) / 100 });
    // As on a struck bar, the overtones die before the note does.
    depth.gain.setTargetAtTime(0, start, voice.decay / 2000 / SETTLED);
    ring.connect(depth);
    for (const source of sources) depth.connect(source.frequency);
    sources.push(ring);
  }
  return { sources, bends: sources.map((source) => source.detune) };
}

function bend(
  voice: Voice,
  { sources, bends }: Tone,
  start: number,
  context: BaseAudioContext,
): void {
  for (const cents of voice.slide ? bends : []) {
    const goal = cents.value;
    cents.setValueAtTime(goal + voice.slide * 100, start);
    cents.linearRampToValueAtTime(goal, start + voice.slide_time / 1000);
  }
  if (!voice.vibrato) return;
  const waver = new OscillatorNode(context, { frequency: VIBRATO_HZ });
  const depth = new GainNode(context, { gain: voice.vibrato });
  waver.connect(depth);
  for (const cents of bends) depth.connect(cents);
  sources.push(waver);
}

/** Returns when it will have died away. Its nodes are then collected as garbage. */
export function playNote(voice: Voice, { pitch, start, seconds }: Note, out: AudioNode): number {
  const { context } = out;
  const peak = start + voice.attack / 1000;
  const letGo = Math.max(peak, start + seconds);
  const end = letGo + (1.3 * voice.release) / 1000;

  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(1, peak)
    .setTargetAtTime(voice.sustain / 100, peak, voice.decay / 1000 / SETTLED)
    .setTargetAtTime(0, letGo, voice.release / 1000 / SETTLED);
  const muffle = new BiquadFilterNode(context, { frequency: playable(context, voice.cutoff) });
  muffle.connect(envelope).connect(out);

  const frequency = playable(context, 440 * 2 ** ((pitch - 69) / 12));
  const tone =
    voice.wave === "noise"
      ? noiseBand(frequency, muffle)
      : oscillators(voice, frequency, start, muffle);
  bend(voice, tone, start, context);
  for (const source of tone.sources) {
    source.start(start);
    source.stop(end);
  }
  return end;
}
