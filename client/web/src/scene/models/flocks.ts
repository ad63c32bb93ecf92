/** Birds and swarms. */

import type { ArtPart } from "../../game/catalogue";
import { around, pair, part } from "../parts";
import { BARK, CREAM, HONEY } from "./paints";

export const FLOCKS: Record<string, ArtPart[]> = {
  bird: [
    part("ball", "color", [0, 0, 0], [78, 34, 34]),
    part("ball", CREAM, [4, -6, 0], [60, 28, 30]),
    part("ball", "color", [38, 8, 0], [30, 28, 28]),
    part("ball", "accent", [43, 1, 0], [22, 20, 22]),
    part("cone", HONEY, [50, 8, 0], [10, 18, 10], [0, 0, -90]),
    ...pair(part("gem", BARK, [46, 14, 10], [7, 7, 7])),
    ...pair(part("cone", "color", [-28, 2, 4], [6, 62, 16], [0, 16, 90])),
  ],
  swarm: around(11, 1, (x, z, i) => {
    const reach = 18 + ((i * 37) % 48);
    return part("gem", "color", [x * reach, ((i * 53) % 70) - 25, z * reach], [14, 9, 14]);
  }),
};

/** They beat by stretching up and down, so their tips are raised. */
export const FEATHERS = [
  ...pair(part("gem", "color", [4, 13, 34], [44, 6, 70], [-18, 0, 0])),
  ...pair(part("gem", "color", [-12, 25, 74], [24, 5, 62], [-12, -32, 0])),
];
