/** Signs on the ground, each drawn within one tile by marker.glsl from a distance field. */

import { CircleGeometry, Color, CylinderGeometry } from "three";
import { DIRECTIONS, hexAdd } from "../game/hex";
import type { Hex } from "../generated/schema";
import { Batches, type Pose } from "./batches";
import { SIXTH } from "./ground";

export const SHAPES = {
  /** A tile of a region, with a line along those `sides` on which the region ends. */
  REGION: 0,
  /** A thin line on the very edge of a tile. */
  GRID: 1,
  CORNERS: 2,
  CROSS: 3,
  PLUS: 4,
  /** A dot, with a stroke to each of its `sides`. */
  TRAIL: 5,
  CHEVRON: 6,
  /** A ring with a nose. */
  BADGE: 7,
  RING: 8,
  /** A soft blot, with no line. */
  HAZE: 9,
};

const EVERY_SIDE = 63;
const LIFT = 0.02;
/** A tile's outline, lying flat. */
export const HEXAGON = new CircleGeometry(1, 6, SIXTH / 2).rotateX(-Math.PI / 2);
/** The same, standing one unit high. */
export const PRISM = new CylinderGeometry(1, 1, 1, 6).translate(0, 0.5, 0);

export interface Sign {
  shape: keyof typeof SHAPES;
  color: string;
  /** A bit for each direction. */
  sides?: number;
  /** The opacities of its inside and of its line. */
  wash?: number;
  line?: number;
}

/** The sides of a tile beyond which lies one that passes the test. */
export function sidesOf(tile: Hex, test: (neighbour: Hex) => boolean): number {
  return DIRECTIONS.reduce((bits, step, i) => bits | (Number(test(hexAdd(tile, step))) << i), 0);
}

const colors = new Map<string, Color>();

/** Parses each colour once. The result must not be changed. */
export function paintOf(style: string): Color {
  const color = colors.get(style) ?? new Color(style);
  colors.set(style, color);
  return color;
}

/** Later signs are painted over earlier ones. */
export class Markers extends Batches {
  sign(pose: Pose, { shape, color, sides = EVERY_SIDE, wash = 0, line = 1 }: Sign): void {
    const trait = [SHAPES[shape], sides, wash, line];
    this.put(HEXAGON, { ...pose, y: pose.y + LIFT }, paintOf(color), trait);
  }
}
