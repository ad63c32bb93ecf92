/** Axial hexes and their places on the ground, as docs/views.md lays them out. */

import type { Hex } from "../generated/schema";

export const ORIGIN: Hex = [0, 0];
export const DIRECTIONS: readonly Hex[] = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];

export function hexEqual(a: Hex | undefined, b: Hex | undefined): boolean {
  return a?.[0] === b?.[0] && a?.[1] === b?.[1];
}

export function hexAdd(a: Hex, b: Hex): Hex {
  return [a[0] + b[0], a[1] + b[1]];
}

export function hexDistance(a: Hex, b: Hex): number {
  const [q, r] = [a[0] - b[0], a[1] - b[1]];
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

export function hexRotate([q, r]: Hex, sixths: number): Hex {
  return sixths === 0 ? [q, r] : hexRotate([-r, q + r], sixths - 1);
}

/** The offsets within a radius of the origin. */
export function hexDisc(radius: number): Hex[] {
  const disc: Hex[] = [];
  for (let r = -radius; r <= radius; r++) {
    const last = Math.min(radius, radius - r);
    for (let q = Math.max(-radius, -radius - r); q <= last; q++) disc.push([q, r]);
  }
  return disc;
}

/** A tile's centre, where x runs east, z runs south, and a corner is 1 from its centre. */
export function hexCentre([q, r]: Hex): { x: number; z: number } {
  return { x: Math.sqrt(3) * (q + r / 2), z: 1.5 * r };
}

export function hexAt(x: number, z: number): Hex {
  const r = z / 1.5;
  const q = x / Math.sqrt(3) - r / 2;
  const [nearQ, nearR] = [Math.round(q), Math.round(r)];
  const [offQ, offR] = [q - nearQ, r - nearR];
  return Math.abs(offQ) >= Math.abs(offR)
    ? [nearQ + Math.round(offQ + offR / 2), nearR]
    : [nearQ, nearR + Math.round(offR + offQ / 2)];
}

/** A number from 0 to 1 that looks random, and is always the same for a tile and a salt. */
export function hexNoise([q, r]: Hex, salt: number): number {
  let bits = Math.imul(q, 0x27d4eb2d) ^ Math.imul(r, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
