/** Portals, kegs, and the gear of those who carry gadgets. */

import type { ArtPart } from "../../game/catalogue";
import { around, pair, part } from "../parts";
import { BARK, CREAM, EMBER, HONEY, STEEL, WOOD } from "./paints";

export const GADGETS: Record<string, ArtPart[]> = {
  // It leans back against its wall, so that it shows from above whichever way it faces.
  portal: [
    part("ring", "color", [0, 62, 0], [140, 18, 116], [0, 0, -58]),
    part("drum", "accent", [-2, 61, 0], [116, 4, 94], [0, 0, -58]),
    part("ring", "color", [3, 63, 0], [62, 6, 50], [0, 0, -58]),
    part("gem", "team", [-40, 128, 0], [26, 32, 26]),
  ],
  keg: [
    part("drum", "color", [0, 0, 0], [58, 70, 58]),
    part("ball", "color", [0, 35, 0], [72, 74, 72]),
    ...[14, 56].map((y) => part("ring", "accent", [0, y, 0], [72, 8, 72])),
    part("drum", HONEY, [0, 70, 0], [40, 3, 40]),
    part("gem", CREAM, [4, 84, 0], [10, 28, 10], [0, 0, -20]),
  ],
  puddle: [
    part("dome", "color", [0, 0, 0], [92, 16, 78]),
    ...around(3, 46, (x, z) => part("dome", "color", [x, 0, z], [34, 10, 34])),
    part("gem", "accent", [0, 42, 0], [26, 42, 26]),
  ],
  spring: [
    ...[4, 13].map((y) => part("ring", STEEL, [0, y, 0], [44, 6, 44])),
    part("drum", "accent", [0, 18, 0], [62, 5, 62]),
  ],
};

export const GADGET_GEAR: Record<string, ArtPart[]> = {
  jets: [
    ...pair(part("drum", STEEL, [6, 26, 24], [20, 46, 20], [0, 0, 90])),
    ...pair(part("cone", EMBER, [-40, 26, 24], [18, 26, 18], [0, 0, 90])),
  ],
  goggles: pair(part("ring", STEEL, [50, 14, 12], [22, 7, 22], [0, 0, 90])),
  hook: [
    part("box", WOOD, [20, 14, 0], [5, 52, 5], [0, 0, -25]),
    ...around(3, 13, (x, z) => part("cone", STEEL, [44 + x, 58, z], [9, 22, 9])),
  ],
  kite: [
    part("box", BARK, [-6, 14, 0], [4, 44, 4]),
    part("gem", "color", [-12, 60, 0], [76, 10, 104]),
  ],
  bell: [
    ...[-26, 26].map((x) => part("box", WOOD, [x, 50, 0], [8, 108, 8])),
    part("box", WOOD, [0, 156, 0], [84, 10, 14]),
    part("dome", HONEY, [0, 118, 0], [42, 38, 42]),
  ],
};
