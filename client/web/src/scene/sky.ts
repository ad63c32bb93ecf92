/** Light and wind: the sun by day and night, and what drifts. */

import {
  Color,
  DataTexture,
  DirectionalLight,
  LinearFilter,
  MathUtils,
  RedFormat,
  RepeatWrapping,
  Vector2,
  Vector3,
} from "three";
import { hexNoise } from "../game/hex";
import type { Game } from "../generated/schema";
import { SIXTH } from "./ground";
import type { Rig } from "./rig";

const DAY = { sun: new Color(0.92, 0.76, 0.5), sky: new Color(0.36, 0.42, 0.54) };
const NIGHT = { sun: new Color(0.24, 0.32, 0.55), sky: new Color(0.15, 0.2, 0.4) };
const CAVE = { sun: new Color(0.2, 0.2, 0.27), sky: new Color(0.15, 0.16, 0.25) };
export const SUNWARD = new Vector3(-19, 28, 13).normalize();
const DRIFT_PER_SECOND = 0.7;
const GRAIN_SIDE = 256;
/** The cells across the texture, and the weight, of each octave. */
const OCTAVES = [
  [5, 0.56],
  [11, 0.29],
  [23, 0.15],
] as const;

/** Smooth noise that repeats. */
function makeGrain(): DataTexture {
  const octave = (cells: number, u: number, v: number): number => {
    const [q, r] = [Math.floor(u * cells), Math.floor(v * cells)];
    const row = (down: number): number =>
      MathUtils.lerp(
        hexNoise([q, down % cells], cells),
        hexNoise([(q + 1) % cells, down % cells], cells),
        MathUtils.smoothstep(u * cells, q, q + 1),
      );
    return MathUtils.lerp(row(r), row(r + 1), MathUtils.smoothstep(v * cells, r, r + 1));
  };
  const bytes = new Uint8Array(GRAIN_SIDE ** 2).map((_, i) => {
    const [u, v] = [(i % GRAIN_SIDE) / GRAIN_SIDE, Math.floor(i / GRAIN_SIDE) / GRAIN_SIDE];
    return OCTAVES.reduce((sum, [cells, weight]) => sum + octave(cells, u, v) * weight * 255, 0);
  });
  const grain = new DataTexture(bytes, GRAIN_SIDE, GRAIN_SIDE, RedFormat);
  grain.wrapS = grain.wrapT = RepeatWrapping;
  grain.minFilter = grain.magFilter = LinearFilter;
  grain.needsUpdate = true;
  return grain;
}

export class Sky {
  /** It only casts the shadows. The shaders take their light from the uniforms. */
  readonly sun = new DirectionalLight();
  readonly uniforms = {
    time: { value: 0 },
    wind: { value: new Vector2() },
    /** How far the wind has blown in all. */
    drift: { value: new Vector2() },
    /** From 0 by day to 1 at night. */
    darkness: { value: 0 },
    /** 1 in a cave, where no day comes and what is unseen is black. */
    underground: { value: 0 },
    sunward: { value: SUNWARD },
    sunlight: { value: new Color() },
    skylight: { value: new Color() },
    grain: { value: makeGrain() },
  };

  constructor(shadowSide: number) {
    this.sun.castShadow = shadowSide > 0;
    this.sun.shadow.mapSize.setScalar(shadowSide);
    Object.assign(this.sun.shadow, { normalBias: 0.05, intensity: 0.95, radius: 2 });
  }

  /** Lets the clouds move on. */
  blow(seconds: number): void {
    const { time, wind, drift } = this.uniforms;
    time.value += seconds;
    drift.value.addScaledVector(wind.value, seconds * DRIFT_PER_SECOND);
  }

  /** Turns towards the game's wind and time of day. Returns whether the light changed. */
  follow({ wind: direction, ...game }: Game, seconds: number): boolean {
    const night = this.uniforms.underground.value || game.night;
    const { wind, darkness, sunlight, skylight } = this.uniforms;
    const heading = new Vector2(Math.cos(direction * SIXTH), Math.sin(direction * SIXTH));
    wind.value.lerp(heading, MathUtils.damp(0, 1, 1, seconds));
    const before = darkness.value;
    darkness.value = MathUtils.damp(before, night, 3, seconds);
    if (Math.abs(darkness.value - night) < 0.01) darkness.value = night;
    const dark = this.uniforms.underground.value ? CAVE : NIGHT;
    sunlight.value.lerpColors(DAY.sun, dark.sun, darkness.value);
    skylight.value.lerpColors(DAY.sky, dark.sky, darkness.value);
    return darkness.value !== before;
  }

  /** Fits the shadows to the view. They move by whole texels, or their edges would crawl. */
  aim(rig: Rig): void {
    const { sun } = this;
    const { camera, mapSize } = sun.shadow;
    const reach = 8 * Math.ceil((rig.now.distance * 0.75) / 8);
    Object.assign(camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    Object.assign(camera, { near: -reach, far: reach * 2 });
    camera.updateProjectionMatrix();
    const texel = (2 * reach) / mapSize.x;
    const turn = camera.quaternion;
    const centre = sun.target.position.copy(rig.target).applyQuaternion(turn.clone().invert());
    centre.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(turn);
    sun.position.copy(centre).add(SUNWARD);
    sun.target.updateMatrixWorld();
  }
}
