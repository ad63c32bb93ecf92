/** What grows and lies on the ground. */

import type { ArtPart } from "../../game/catalogue";
import { around, part } from "../parts";
import { CREAM, HONEY, LEAF, WOOD } from "./paints";

export const FLOWER = [
  part("cone", LEAF, [0, 0, 0], [8, 24, 8]),
  ...around(5, 9, (x, z) => part("gem", "color", [x, 22, z], [16, 7, 16])),
  part("gem", HONEY, [0, 25, 0], [11, 9, 11]),
];

export const BUD = [
  part("cone", "#3f7d35", [0, 0, 0], [12, 18, 12]),
  part("gem", "#e2f5a8", [0, 21, 0], [15, 22, 15]),
];

export const SCENERY: Record<string, ArtPart[]> = {
  tree: [
    part("hex", WOOD, [0, 0, 0], [14, 46, 14]),
    part("rock", "accent", [0, 66, 0], [78, 66, 78]),
    part("rock", "accent", [10, 100, -6], [48, 44, 48], [20, 30, 0]),
  ],
  pine: [
    part("hex", WOOD, [0, 0, 0], [12, 20, 12]),
    part("cone", "accent", [0, 16, 0], [64, 52, 64]),
    part("cone", "accent", [0, 46, 0], [46, 48, 46]),
  ],
  boulder: [part("rock", "accent", [0, 16, 0], [78, 74, 66], [10, 0, 20])],
  vein: [
    part("rock", "color", [0, 14, 0], [72, 62, 62], [10, 0, 20]),
    part("gem", "accent", [10, 48, 6], [24, 44, 24], [15, 0, -20]),
    part("gem", "accent", [-22, 32, 16], [18, 30, 18], [25, 0, 35]),
  ],
  tuft: around(4, 7, (x, z, i) =>
    part("blade", "accent", [x, 0, z], [8, 20 + i * 4, 8], [z * 2.5, i * 40, -x * 2.5]),
  ),
  clover: around(3, 7, (x, z) => part("gem", "accent", [x, 5, z], [15, 6, 15])),
  pebble: [part("gem", "accent", [0, 2, 0], [18, 12, 14])],
  shard: [
    part("gem", "accent", [0, 12, 0], [20, 58, 20], [10, 0, 12]),
    part("gem", CREAM, [14, 6, 6], [14, 32, 14], [0, 0, -25]),
  ],
  ripple: [part("gem", "accent", [0, 0, 0], [30, 1, 5])],
};
