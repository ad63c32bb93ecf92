/**
 * Where all sound meets. It works on any context, so that it can be rendered and measured.
 *
 *     effects -> echo ---------> volume -+-> limiter -> speakers
 *     music   -> echo -> ruin -> volume -+
 */

import type { Voice } from "./score";
import { playable, whiteNoise } from "./synth";

const ECHO_SECONDS = 1.8;
/** Leaves room for a chord in every layer at once. */
const HEADROOM = 0.4;
const DRIVE = 14;
const [CLEAR_HZ, MUFFLED_HZ] = [16_000, 1100];
/** Time constants, in seconds. */
const [VOLUME_EASE, RUIN_EASE] = [0.03, 0.8];

/** A room's answer to a click: noise that dies away. */
function roomOf(context: BaseAudioContext): AudioBuffer {
  const room = whiteNoise(context, ECHO_SECONDS, 2);
  for (const samples of [room.getChannelData(0), room.getChannelData(1)])
    samples.set(samples.map((sample, i) => sample * (1 - i / samples.length) ** 4));
  return room;
}

export class Bus {
  readonly out: GainNode;
  private readonly echo: ConvolverNode;

  constructor(room: AudioBuffer, context: BaseAudioContext) {
    this.out = new GainNode(context, { gain: HEADROOM });
    this.echo = new ConvolverNode(context, { buffer: room });
    this.echo.connect(this.out);
  }

  /** A way in for the notes of one voice. `pan` is from -1 to 1. */
  channel(voice: Voice, gain: number, pan = 0): GainNode {
    const { context } = this.out;
    const input = new GainNode(context, { gain });
    const placed = input.connect(new StereoPannerNode(context, { pan }));
    placed.connect(this.out);
    placed.connect(new GainNode(context, { gain: voice.reverb / 50 })).connect(this.echo);
    return input;
  }
}

/** Overdrives and muffles what passes through it. */
class Ruin {
  readonly out: BiquadFilterNode;
  private readonly clean: GainNode;
  private readonly torn: GainNode;

  constructor(input: AudioNode) {
    const { context } = input;
    const curve = Float32Array.from({ length: 1025 }, (_, i) => Math.tanh((i / 512 - 1) * DRIVE));
    this.out = new BiquadFilterNode(context, { frequency: playable(context, CLEAR_HZ) });
    this.clean = new GainNode(context);
    this.torn = new GainNode(context, { gain: 0 });
    input.connect(this.clean).connect(this.out);
    input.connect(new WaveShaperNode(context, { curve })).connect(this.torn).connect(this.out);
  }

  set(share: number): void {
    const { context } = this.out;
    const now = context.currentTime;
    const cutoff = playable(context, CLEAR_HZ * (MUFFLED_HZ / CLEAR_HZ) ** share);
    this.clean.gain.setTargetAtTime(1 - share, now, RUIN_EASE);
    // The overdrive is far louder than what it is given.
    this.torn.gain.setTargetAtTime((share * 1.6) / DRIVE, now, RUIN_EASE);
    this.out.frequency.setTargetAtTime(cutoff, now, RUIN_EASE);
  }
}

export class Mixer {
  readonly effects: Bus;
  readonly music: Bus;
  readonly ruin: Ruin;
  private readonly effectsVolume: GainNode;
  private readonly musicVolume: GainNode;

  /** It is silent until it is given its volumes. */
  constructor(readonly context: BaseAudioContext) {
    const room = roomOf(context);
    this.effects = new Bus(room, context);
    this.music = new Bus(room, context);
    this.ruin = new Ruin(this.music.out);
    this.effectsVolume = new GainNode(context, { gain: 0 });
    this.musicVolume = new GainNode(context, { gain: 0 });
    const limiter = new DynamicsCompressorNode(context, { threshold: -9, knee: 6, ratio: 20 });
    this.effects.out.connect(this.effectsVolume).connect(limiter);
    this.ruin.out.connect(this.musicVolume).connect(limiter);
    limiter.connect(context.destination);
  }

  /** Each is from 0 to 1. */
  setVolumes(effects: number, music: number): void {
    const now = this.context.currentTime;
    this.effectsVolume.gain.setTargetAtTime(effects, now, VOLUME_EASE);
    this.musicVolume.gain.setTargetAtTime(music, now, VOLUME_EASE);
  }
}
