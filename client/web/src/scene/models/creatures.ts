/** Bees and wasps, and the gear that tells one kind from another. */

import type { ArtPart } from "../../game/catalogue";
import { around, pair, part, placed } from "../parts";
import { BARK, CREAM, EMBER, HONEY, LEAF, STEEL, WAX, WOOD } from "./paints";

const antennae = pair(part("box", BARK, [38, 16, 7], [3, 22, 3], [20, 0, -35]));

export const CREATURES: Record<string, ArtPart[]> = {
  bee: [
    part("ball", "color", [-8, 0, 0], [74, 52, 52]),
    part("drum", "accent", [4, 0, 0], [53, 10, 53], [0, 0, 90]),
    part("drum", "accent", [-17, 0, 0], [49, 10, 49], [0, 0, 90]),
    part("cone", "accent", [-40, 0, 0], [16, 18, 16], [0, 0, 90]),
    part("ball", "color", [33, 5, 0], [38, 38, 38]),
    ...pair(part("rock", BARK, [45, 10, 10], [13, 17, 13])),
    ...pair(part("gem", CREAM, [49, 15, 12], [6, 6, 6])),
    ...antennae,
    ...pair(part("gem", BARK, [51, 34, 14], [9, 9, 9])),
  ],
  wasp: [
    part("ball", "accent", [8, 2, 0], [38, 32, 32]),
    part("ball", "color", [-34, -4, 0], [60, 38, 38], [0, 0, 12]),
    part("drum", "accent", [-22, -2, 0], [39, 7, 39], [0, 0, 102]),
    part("drum", "accent", [-39, -5, 0], [36, 7, 36], [0, 0, 102]),
    part("cone", "accent", [-58, -9, 0], [16, 30, 16], [0, 0, 105]),
    part("rock", "color", [36, 5, 0], [32, 32, 34]),
    ...pair(part("gem", EMBER, [44, 11, 11], [18, 18, 14])),
    ...pair(part("cone", BARK, [46, -4, 8], [7, 16, 7], [0, 20, -90])),
    ...antennae,
  ],
};

export const WINGS = [
  ...pair(part("drum", "#f2fbff", [-4, 31, 28], [28, 1, 58], [-26, -16, 0])),
  ...pair(part("drum", "#dff1ff", [-22, 26, 20], [19, 1, 38], [-22, -42, 0])),
];

export const GEAR: Record<string, ArtPart[]> = {
  spires: around(4, 64, (x, z) =>
    placed(
      [
        part("hex", CREAM, [0, 0, 0], [13, 44, 13]),
        part("gem", "#ffd83d", [0, 56, 0], [24, 34, 24]),
      ],
      [(x - z) * Math.SQRT1_2, 0, (x + z) * Math.SQRT1_2],
    ),
  ),
  winch: [
    part("box", WOOD, [0, 60, 0], [10, 70, 10]),
    part("ring", STEEL, [0, 130, 0], [56, 10, 56], [90, 0, 0]),
  ],
  cross: [
    part("box", EMBER, [0, 100, 0], [16, 52, 16]),
    part("box", EMBER, [0, 119, 0], [50, 16, 16]),
  ],
  crown: [
    part("drum", "#ffd83d", [32, 21, 0], [28, 8, 28]),
    ...around(5, 11, (x, z) => part("cone", "#ffd83d", [32 + x, 28, z], [10, 16, 10])),
  ],
  cape: [part("dome", "team", [8, 12, 0], [34, 19, 56])],
  helmet: [
    part("dome", STEEL, [32, 13, 0], [42, 17, 42]),
    part("box", "team", [30, 28, 0], [30, 11, 6]),
  ],
  hardhat: [
    part("dome", "#ff8a3d", [32, 18, 0], [34, 15, 34]),
    part("drum", "#ff8a3d", [35, 17, 0], [46, 3, 42]),
  ],
  bonnet: [
    part("drum", CREAM, [31, 20, 0], [28, 14, 28]),
    part("box", EMBER, [31, 34, 0], [18, 2, 6]),
    part("box", EMBER, [31, 34, 0], [6, 2, 18]),
  ],
  mortarboard: [
    part("drum", "#39407a", [32, 19, 0], [26, 18, 26]),
    part("box", "#39407a", [32, 37, 0], [54, 4, 54], [0, 45, 0]),
    part("cone", HONEY, [68, 16, 0], [9, 24, 9]),
  ],
  trowel: [
    part("box", WOOD, [22, -22, 26], [6, 26, 6], [0, 0, -110]),
    part("cone", STEEL, [44, -30, 26], [28, 42, 8], [0, 0, -110]),
  ],
  cradle: [
    part("dome", CREAM, [-12, 20, 0], [40, 16, 36]),
    part("ball", "#fff4f0", [-16, 46, 0], [32, 42, 28], [0, 0, 20]),
  ],
  hood: [part("cone", LEAF, [32, 17, 0], [38, 30, 38], [0, 0, 18])],
  cowl: [part("cone", "accent", [28, 10, 0], [50, 48, 50], [0, 0, 28])],
  bow: [
    part("ring", WOOD, [42, 0, 28], [34, 6, 72], [0, 90, 90]),
    part("box", CREAM, [10, 0, 30], [4, 66, 4], [0, 0, -90]),
    part("drum", WOOD, [-4, 20, 0], [16, 40, 16], [0, 0, 55]),
  ],
  dagger: [part("gem", STEEL, [56, -12, 24], [58, 12, 14])],
  gloves: pair(part("rock", EMBER, [44, -16, 24], [28, 26, 26])),
  baskets: pair(part("rock", HONEY, [-2, -28, 28], [36, 36, 36])),
  lance: [
    part("box", WOOD, [-10, -12, 30], [5, 66, 5], [0, 0, -82]),
    part("cone", STEEL, [54, -3, 30], [14, 30, 14], [0, 0, -82]),
  ],
  pick: [
    part("box", WOOD, [2, -14, 28], [6, 88, 6]),
    part("gem", STEEL, [2, 72, 28], [76, 16, 12]),
  ],
  shield: [
    part("hex", STEEL, [56, 0, 0], [66, 7, 66], [0, 0, -90]),
    part("cone", "color", [62, 0, 0], [28, 12, 28], [0, 0, -90]),
  ],
  bomb: [
    part("ball", "#33303a", [6, -30, 0], [40, 40, 40]),
    part("gem", HONEY, [22, -18, 16], [14, 14, 14]),
  ],
  sack: [part("rock", WAX, [-14, 28, 0], [44, 38, 40]), part("box", BARK, [40, 7, 0], [20, 9, 38])],
  nozzle: [
    part("cone", "#8fd13f", [78, 0, 0], [22, 34, 22], [0, 0, 90]),
    part("ball", "#8fd13f", [-30, 18, 0], [34, 26, 30]),
  ],
  ram: [
    part("cone", CREAM, [44, 10, 0], [24, 44, 24], [0, 0, -65]),
    part("dome", STEEL, [6, 8, 0], [46, 20, 44]),
  ],
};
