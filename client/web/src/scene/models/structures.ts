/** Buildings and props. Each fits on one tile. */

import type { ArtPart } from "../../game/catalogue";
import { around, pair, part, placed } from "../parts";
import { HOME_MODELS } from "./home";
import { MASONRY_MODELS } from "./masonry";
import { FLOWER } from "./nature";
import { BARK, CREAM, EMBER, HONEY, LEAF, STEEL, STONE, STRAW, WAX, WOOD } from "./paints";

const pennant = (x: number, y: number, z: number): ArtPart[] => [
  part("box", BARK, [x, y, z], [4, 44, 4]),
  part("box", "team", [x + 14, y + 27, z], [26, 16, 3]),
];

const cell = (x: number, z: number, height: number, filling: string): ArtPart[] => [
  part("hex", WAX, [x, 0, z], [50, height, 50]),
  part("hex", filling, [x, height, z], [37, 2, 37]),
];

const jar = [
  part("ball", "color", [0, 32, 0], [76, 70, 76]),
  part("drum", CREAM, [0, 60, 0], [50, 11, 50]),
  part("drum", HONEY, [0, 71, 0], [38, 2, 38]),
];

const coils = [132, 134, 124, 104, 74];

export const SCAFFOLD = around(4, 62, (x, z, i) => [
  part("box", WOOD, [x, 0, z], [7, 70, 7]),
  part("box", STRAW, [(x - z) / 2, 54, (x + z) / 2], [96, 6, 6], [0, i % 2 ? -45 : 45, 0]),
]);

export const STRUCTURES: Record<string, ArtPart[]> = {
  skep: [
    part("dome", WOOD, [0, 0, 0], [118, 104, 118]),
    ...coils.map((width, i) =>
      part("ring", i % 2 ? "accent" : "color", [0, 14 + i * 20, 0], [width, 26, width]),
    ),
    part("dome", "color", [0, 96, 0], [56, 20, 56]),
    part("ball", BARK, [0, 18, 58], [36, 44, 24]),
    ...pennant(0, 112, 0),
  ],
  comb: [
    ...cell(0, 0, 58, "color"),
    ...around(6, 44, (x, z, i) => cell(x, z, 22 + ((i * 13) % 27), i % 3 ? "color" : "accent")),
  ],
  cradle: [
    ...around(3, 36, (x, z, i) => [
      part("hex", WAX, [x, 0, z], [68, 26 + i * 9, 68]),
      part("hex", "color", [x, 26 + i * 9, z], [54, 2, 54]),
      part("ball", CREAM, [x, 42 + i * 9, z], [30, 42, 30]),
    ]),
  ],
  hut: [
    part("hex", CREAM, [0, 0, 0], [104, 50, 104]),
    part("cone", "color", [0, 48, 0], [142, 56, 142]),
    part("box", BARK, [0, 0, 44], [26, 36, 14]),
    part("ball", "accent", [0, 104, 0], [18, 18, 18]),
  ],
  tower: [
    part("hex", STONE, [0, 0, 0], [92, 22, 92]),
    part("hex", WAX, [0, 22, 0], [68, 72, 68]),
    part("hex", "color", [0, 94, 0], [100, 16, 100]),
    ...around(6, 38, (x, z) => part("box", "color", [x, 110, z], [16, 13, 16])),
    part("cone", "accent", [0, 110, 0], [38, 54, 38]),
  ],
  observatory: [
    part("drum", CREAM, [0, 0, 0], [112, 50, 112]),
    part("ring", "accent", [0, 50, 0], [124, 12, 124]),
    part("dome", "color", [0, 52, 0], [108, 52, 108]),
    part("drum", "accent", [14, 76, 0], [20, 62, 20], [0, 0, -55]),
    part("box", BARK, [0, 0, 50], [26, 34, 14]),
  ],
  mill: [
    part("hex", CREAM, [0, 0, 0], [84, 76, 84]),
    part("cone", "color", [0, 76, 0], [104, 42, 104]),
    ...[45, 135, 225, 315].map((turn) =>
      part("box", "accent", [0, 78, 54], [20, 62, 4], [0, 0, turn]),
    ),
    part("ball", BARK, [0, 78, 54], [18, 18, 18]),
  ],
  jars: [
    ...placed(jar, [-22, 4, -16], 1.1),
    ...placed(jar, [42, 4, 6], 0.7),
    ...placed(jar, [-4, 4, 48], 0.55),
  ],
  kiln: [
    part("dome", "color", [0, 0, 0], [120, 76, 120]),
    part("hex", STONE, [-22, 40, -18], [32, 68, 32]),
    part("hex", BARK, [-22, 108, -18], [22, 2, 22]),
    part("ball", "accent", [0, 18, 50], [44, 44, 26]),
  ],
  press: [
    part("drum", WOOD, [0, 0, 0], [104, 38, 104]),
    part("drum", "color", [0, 38, 0], [86, 6, 86]),
    ...pair(part("box", BARK, [0, 0, 56], [13, 98, 13])),
    part("box", WOOD, [0, 90, 0], [18, 14, 134]),
    part("drum", STEEL, [0, 44, 0], [14, 74, 14]),
    part("drum", "accent", [0, 56, 0], [62, 9, 62]),
  ],
  tent: [
    part("hex", "accent", [0, 0, 0], [122, 30, 122]),
    part("cone", "color", [0, 28, 0], [146, 68, 146]),
    part("box", BARK, [0, 0, 54], [30, 30, 14]),
    ...pennant(0, 90, 0),
  ],
  mine: [
    part("rock", STONE, [0, 24, -12], [128, 108, 112]),
    part("box", BARK, [0, 0, 38], [46, 48, 18]),
    ...[-28, 28].map((x) => part("box", WOOD, [x, 0, 48], [11, 52, 11])),
    part("box", WOOD, [0, 50, 48], [76, 11, 13]),
    part("gem", "color", [36, 72, -8], [30, 48, 30], [0, 0, -25]),
  ],
  garden: [
    part("hex", "#6f4a2a", [0, 0, 0], [146, 15, 146]),
    ...around(6, 44, (x, z, i) => placed(FLOWER, [x, 12, z], 1 + (i % 2) * 0.3)),
    ...placed(FLOWER, [0, 12, 0], 1.8),
  ],
  lantern: [
    part("hex", STONE, [0, 0, 0], [64, 20, 64]),
    part("hex", WOOD, [0, 20, 0], [18, 68, 18]),
    part("ball", "color", [0, 108, 0], [66, 66, 66]),
    part("cone", "accent", [0, 134, 0], [32, 20, 32]),
  ],
  shrine: [
    part("hex", CREAM, [0, 0, 0], [128, 18, 128]),
    ...around(3, 48, (x, z) => part("hex", "accent", [x, 18, z], [20, 62, 20])),
    part("gem", "color", [0, 72, 0], [54, 86, 54]),
  ],
  crates: [
    part("box", WOOD, [-22, 0, -14], [52, 50, 52], [0, 15, 0]),
    part("box", "color", [-22, 50, -14], [36, 26, 36], [0, 40, 0]),
    part("drum", "accent", [34, 0, 22], [42, 44, 42]),
  ],
  ...MASONRY_MODELS,
  ...HOME_MODELS,
  books: ["color", EMBER, LEAF, "accent"].flatMap((cover, i) => [
    part("box", cover, [0, i * 19, 0], [84 - i * 9, 18, 60 - i * 4], [0, i * 28, 0]),
    part("box", CREAM, [0, i * 19 + 4, 0], [78 - i * 9, 10, 62 - i * 4], [0, i * 28, 0]),
  ]),
  wall: [
    part("hex", "color", [0, 0, 0], [160, 58, 160]),
    ...around(6, 48, (x, z, i) =>
      part("hex", i % 2 ? "accent" : "color", [x, 58, z], [44, 12 + (i % 2) * 10, 44]),
    ),
  ],
  thorns: [
    part("dome", LEAF, [0, 0, 0], [120, 24, 120]),
    ...around(7, 38, (x, z) => part("cone", "color", [x, 8, z], [20, 58, 20], [z, 0, -x])),
  ],
  nest: [
    part("ball", "color", [0, 52, 0], [120, 116, 120]),
    ...[30, 56, 82].map((y, i) =>
      part("ring", "accent", [0, y, 0], [i === 1 ? 130 : 114, 12, i === 1 ? 130 : 114]),
    ),
    part("ball", BARK, [0, 40, 54], [34, 34, 20]),
  ],
  bomb: [
    part("ball", "color", [0, 30, 0], [62, 62, 62]),
    part("drum", STEEL, [0, 56, 0], [16, 12, 16]),
    part("gem", "accent", [4, 78, 0], [22, 26, 22]),
  ],
  bolt: [
    part("box", "color", [0, 0, 0], [6, 66, 6], [0, 0, 30]),
    part("gem", "accent", [-31, 54, 0], [20, 30, 20], [0, 0, 30]),
  ],
  danger: [
    part("ring", "color", [0, 6, 0], [112, 6, 112]),
    ...[45, -45].map((turn) => part("box", "color", [0, 3, 0], [70, 5, 13], [0, turn, 0])),
  ],
  arch: [
    ...[-50, 50].map((x) => part("hex", CREAM, [x, 0, 0], [26, 100, 26])),
    part("box", "accent", [0, 100, 0], [136, 18, 28]),
    part("drum", "color", [0, 0, 0], [120, 5, 120]),
    part("gem", "color", [0, 56, 0], [40, 60, 40]),
  ],
  crystal: [part("gem", "color", [0, 40, 0], [48, 76, 48])],
  flag: [
    part("box", BARK, [0, 0, 0], [6, 100, 6]),
    part("box", "color", [24, 66, 0], [44, 30, 4]),
    part("gem", EMBER, [0, 104, 0], [14, 14, 14]),
  ],
};
