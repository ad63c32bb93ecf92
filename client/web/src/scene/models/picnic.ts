/** A picnic as a bee meets it: the people, what they brought, and where to hide from them. */

import type { ArtPart } from "../../game/catalogue";
import { around, pair, part, placed } from "../parts";
import { CREATURES } from "./creatures";
import { BARK, CREAM, EMBER, HONEY, LEAF, STEEL, STRAW, WOOD } from "./paints";

const SKIN = "#f0b98f";
const GLASS = "#cfeef7";

/** With its chin at the origin. The nose shows which way it looks. */
const HEAD = [
  part("ball", SKIN, [0, 20, 0], [44, 44, 44]),
  part("ball", "#e39a78", [23, 18, 0], [14, 12, 12]),
  ...pair(part("gem", BARK, [19, 26, 9], [9, 11, 9])),
];

/** Held at the origin, and raised ahead. */
const NET = [
  part("box", WOOD, [0, 0, 0], [5, 70, 5], [0, 0, -45]),
  part("ring", STEEL, [64, 64, 0], [46, 6, 46], [0, 0, 45]),
  part("cone", "#f2fbff", [64, 64, 0], [38, 42, 38], [0, 0, 225]),
];

export const PICNIC: Record<string, ArtPart[]> = {
  catcher: [
    ...pair(part("box", BARK, [6, 0, 12], [32, 10, 17])),
    ...pair(part("hex", SKIN, [0, 8, 12], [14, 30, 14])),
    ...pair(part("hex", "accent", [0, 34, 12], [25, 28, 25])),
    part("drum", "color", [0, 58, 0], [38, 50, 52]),
    ...pair(part("box", "color", [0, 102, 29], [14, 38, 13], [0, 0, -140])),
    ...placed(HEAD, [0, 106, 0]),
    part("dome", EMBER, [0, 137, 0], [46, 18, 46]),
    part("box", EMBER, [27, 137, 0], [28, 4, 34]),
    ...placed(NET, [22, 70, 30]),
  ],
  picnicker: [
    part("dome", "color", [4, 0, 0], [96, 32, 92]),
    ...pair(part("ball", "accent", [54, 8, 13], [26, 15, 15])),
    part("drum", "color", [0, 22, 0], [34, 42, 44]),
    ...pair(part("box", SKIN, [0, 58, 25], [11, 34, 11], [0, 0, -135])),
    ...placed(HEAD, [0, 62, 0]),
    part("ball", "#8a4a2e", [-12, 76, 0], [36, 50, 50]),
    part("drum", STRAW, [-4, 98, 0], [78, 4, 78], [0, 0, 14]),
    part("dome", "accent", [-4, 100, 0], [42, 20, 42], [0, 0, 14]),
    ...placed(NET, [22, 34, 26], 0.9),
  ],
  jar: [
    ...placed(CREATURES.bee ?? [], [0, 32, 0], 0.7),
    part("ring", STEEL, [0, 5, 0], [104, 12, 104]),
    ...around(6, 44, (x, z) => part("box", GLASS, [x, 0, z], [5, 88, 5])),
    part("ring", GLASS, [0, 88, 0], [104, 10, 104]),
    ...[0, 60, 120].map((yaw) => part("box", GLASS, [0, 88, 0], [88, 4, 5], [0, yaw, 0])),
  ],
  hamper: [
    part("box", "color", [0, 0, 0], [124, 70, 88]),
    ...[12, 32, 52].map((y) => part("box", "accent", [0, y, 0], [127, 7, 91])),
    part("box", "accent", [0, 70, 0], [132, 9, 96]),
    part("ring", "color", [0, 80, 0], [104, 11, 104], [90, 0, 0]),
    part("box", EMBER, [44, 52, 0], [50, 29, 99]),
  ],
  teapot: [
    part("ball", "color", [0, 46, 0], [108, 96, 108]),
    part("drum", "accent", [0, 40, 0], [110, 12, 110]),
    part("dome", "accent", [0, 86, 0], [52, 16, 52]),
    part("ball", "color", [0, 108, 0], [18, 18, 18]),
    part("cone", "color", [40, 36, 0], [34, 72, 34], [0, 0, -45]),
    part("ring", "accent", [-56, 52, 0], [54, 12, 60], [90, 0, 0]),
  ],
  bottle: [
    part("drum", "color", [0, 0, 0], [76, 100, 76]),
    part("drum", CREAM, [0, 30, 0], [79, 42, 79]),
    part("dome", "color", [0, 100, 0], [76, 30, 76]),
    part("drum", "color", [0, 120, 0], [28, 38, 28]),
    part("drum", "accent", [0, 156, 0], [33, 13, 33]),
  ],
  cake: [
    part("drum", STEEL, [0, 0, 0], [140, 6, 140]),
    part("drum", "accent", [0, 6, 0], [118, 36, 118]),
    part("drum", "color", [0, 42, 0], [122, 11, 122]),
    part("drum", "accent", [0, 53, 0], [78, 30, 78]),
    part("drum", "color", [0, 83, 0], [82, 10, 82]),
    ...around(6, 50, (x, z) => part("ball", EMBER, [x, 58, z], [16, 16, 16])),
    part("ball", EMBER, [0, 101, 0], [22, 22, 22]),
  ],
  pot: [
    part("ball", "color", [0, 32, 0], [74, 66, 74]),
    part("drum", CREAM, [0, 24, 0], [76, 16, 76]),
    part("drum", EMBER, [0, 58, 0], [56, 12, 56]),
  ],
  jewel: [
    part("ring", "color", [0, 28, 0], [62, 16, 62], [55, 0, 0]),
    part("gem", "accent", [0, 60, -20], [36, 36, 36]),
  ],
  spoon: [
    part("box", "color", [-22, 12, 12], [76, 7, 13], [0, 30, 0]),
    part("ball", "color", [28, 15, -16], [52, 15, 38], [0, 30, 0]),
  ],
  berry: [
    part("ball", "color", [0, 34, 0], [62, 48, 62]),
    part("cone", "color", [0, 28, 0], [58, 30, 58], [180, 0, 0]),
    ...around(5, 14, (x, z) => part("gem", LEAF, [x, 57, z], [24, 8, 24])),
    ...around(6, 30, (x, z) => part("gem", HONEY, [x, 36, z], [7, 8, 7])),
  ],
  cubes: [part("box", "color", [0, 2, 0], [50, 48, 50], [0, 30, 0])],
  burrow: [
    part("drum", BARK, [0, 0, 0], [96, 4, 96]),
    part("ring", "color", [0, 6, 0], [136, 20, 136]),
    ...around(5, 60, (x, z) => part("gem", HONEY, [x, 20, z], [18, 18, 18])),
  ],
  reeds: around(3, 8, (x, z, i) =>
    part("blade", "accent", [x, 0, z], [14, 58 + i * 12, 14], [z * 1.5, i * 40, -x * 1.5]),
  ),
  napkin: [part("blade", "accent", [0, 0, 0], [84, 58, 84])],
  crisp: [part("drum", "accent", [0, 5, 0], [36, 3, 26], [18, 0, 14])],
};

export const PROWLING_GEAR: Record<string, ArtPart[]> = {
  mask: [
    part("drum", BARK, [34, 5, 0], [41, 12, 42]),
    part("dome", BARK, [31, 17, 0], [36, 20, 36]),
    part("ball", "team", [28, 40, 0], [15, 15, 15]),
  ],
  swag: [part("rock", "team", [-34, 34, 0], [44, 44, 40])],
};
