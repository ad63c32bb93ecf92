/** What a race track is furnished with, and what a racer wears. */

import type { ArtPart } from "../../game/catalogue";
import { around, pair, part } from "../parts";
import { BARK, CREAM, STEEL, WOOD } from "./paints";

const POLE = [
  part("hex", WOOD, [0, 0, 0], [11, 190, 11]),
  part("gem", CREAM, [0, 196, 0], [20, 20, 20]),
];

const chevron = (color: string, x: number): ArtPart[] =>
  pair(part("box", color, [x, 1, 20], [66, 6, 20], [0, 45, 0]));

const SQUARES = Array.from({ length: 12 }, (_, i) => {
  const [column, row] = [i % 4, Math.floor(i / 4)];
  const color = (column + row) % 2 ? CREAM : "color";
  return part("box", color, [17 + column * 24, 112 + row * 24, 0], [24, 24, 5]);
});

/** The dark squares of a board of five by five, whose light corners may leave the tile. */
const FLAGSTONES = Array.from({ length: 12 }, (_, i) => {
  const [column, row] = [(2 * i + 1) % 5, Math.floor((2 * i + 1) / 5)];
  return part("box", "accent", [(column - 2) * 32, 0, (row - 2) * 32], [32, 2, 32]);
});

export const TRACKSIDE: Record<string, ArtPart[]> = {
  chevrons: [...chevron("color", -26), ...chevron("accent", 26)],
  parcel: [
    part("box", "color", [0, 22, 0], [58, 54, 58], [0, 25, 0]),
    part("box", "accent", [0, 21, 0], [61, 57, 14], [0, 25, 0]),
    part("box", "accent", [0, 21, 0], [14, 57, 61], [0, 25, 0]),
    ...pair(part("ring", "accent", [0, 86, 12], [26, 8, 26], [50, 0, 0])),
  ],
  blob: [
    part("dome", "color", [0, 0, 0], [110, 20, 96]),
    ...around(3, 58, (x, z) => part("dome", "color", [x, 0, z], [36, 11, 36])),
  ],
  pennant: [...POLE, part("cone", "color", [4, 155, 0], [60, 90, 8], [0, 0, -90])],
  chequers: [...POLE, ...SQUARES],
  toadstool: [
    part("drum", CREAM, [0, 0, 0], [22, 52, 22]),
    part("dome", "accent", [0, 48, 0], [74, 32, 74]),
    ...around(4, 21, (x, z) => part("gem", CREAM, [x, 73, z], [15, 9, 15])),
  ],
  shrub: [part("rock", "accent", [0, 22, 0], [104, 74, 104], [0, 20, 10])],
  spire: [part("gem", "accent", [0, 30, 0], [52, 150, 52], [6, 0, 8])],
  mound: [part("dome", "accent", [0, 0, 0], [62, 18, 50])],
  paving: FLAGSTONES,
};

export const RACING_GEAR: Record<string, ArtPart[]> = {
  goggles: [
    part("dome", "team", [32, 12, 0], [44, 21, 44]),
    ...pair(part("ring", BARK, [50, 11, 11], [22, 8, 22], [0, 0, 90])),
  ],
  spoiler: [
    ...pair(part("box", STEEL, [-36, 12, 12], [6, 30, 4], [0, 0, 25])),
    part("box", "team", [-50, 38, 0], [26, 6, 78], [0, 0, -12]),
  ],
};
