/** What is found underground: mining gear, containers, devices and their creatures. */

import type { ArtPart } from "../../game/catalogue";
import { around, pair, part } from "../parts";
import { BARK, CREAM, HONEY, STEEL, STONE, STRAW, WOOD } from "./paints";

const GLASS = "#39456b";

const socket = (x: number, z: number): ArtPart[] => [
  part("drum", "color", [x, 18, z], [44, 22, 44]),
  part("drum", GLASS, [x, 40, z], [32, 2, 32]),
];

export const CAVE_GEAR: Record<string, ArtPart[]> = {
  taper: [
    part("box", WOOD, [16, -14, 24], [5, 92, 5], [0, 0, -18]),
    part("ball", "#fff07a", [46, 78, 24], [24, 28, 24]),
  ],
  lintel: pair(part("box", "color", [0, 0, 78], [52, 50, 36])),
};

export const CAVE_MODELS: Record<string, ArtPart[]> = {
  prop: [
    ...pair(part("box", "color", [0, 0, 46], [14, 96, 14], [-6, 0, 0])),
    part("box", "accent", [0, 92, 0], [20, 14, 116]),
  ],
  lump: [
    part("rock", "accent", [0, 12, 0], [44, 30, 40]),
    part("gem", "color", [4, 34, 2], [30, 44, 30], [12, 0, -14]),
    part("gem", "color", [-20, 18, 14], [20, 28, 20], [20, 0, 30]),
  ],
  rubble: [part("rock", "accent", [0, 2, 0], [46, 26, 38], [10, 0, 20])],
  hollow: [part("gem", "accent", [0, 0, 0], [46, 4, 40])],
  cell: [part("hex", "accent", [0, 0, 0], [84, 18, 84]), ...socket(0, 0)],
  battery: [part("hex", "accent", [0, 0, 0], [132, 18, 132]), ...around(3, 32, socket)],
  spark: around(5, 26, (x, z) => part("gem", "color", [x, 4, z], [12, 12, 12])),
  lamp: [
    part("hex", "accent", [0, 0, 0], [64, 14, 64]),
    part("hex", "accent", [0, 14, 0], [14, 66, 14]),
    part("hex", GLASS, [0, 80, 0], [38, 38, 38]),
    part("cone", "accent", [0, 118, 0], [56, 22, 56]),
  ],
  flame: [part("ball", "color", [0, 99, 0], [56, 52, 56])],
  gateposts: [
    ...pair(part("hex", "accent", [0, 0, 78], [26, 84, 26])),
    ...pair(part("gem", "color", [0, 92, 78], [30, 30, 30])),
    part("ring", "color", [0, 3, 0], [132, 6, 132]),
  ],
  // A cage, which is as plain from the side as from the front.
  bars: [
    ...around(10, 54, (x, z) => part("box", "color", [x, 0, z], [9, 74, 9])),
    part("ring", "color", [0, 72, 0], [132, 12, 132]),
    ...[0, 60, 120].map((yaw) => part("box", "color", [0, 70, 0], [108, 7, 9], [0, yaw, 0])),
  ],
  stalks: around(3, 30, (x, z, i) => [
    part("hex", "accent", [x, -10, z], [8, 26 + i * 7, 8]),
    part("cone", "color", [x, 14 + i * 7, z], [22, 24, 22]),
  ]),
  caps: [
    part("dome", "color", [0, 0, 0], [160, 9, 160]),
    ...around(6, 52, (x, z) => part("gem", "accent", [x, 7, z], [20, 5, 20])),
  ],
  lift: [
    part("drum", "accent", [0, 0, 0], [156, 4, 156]),
    part("ring", "color", [0, 5, 0], [150, 8, 150]),
    ...[-22, 14].flatMap((z) =>
      [-1, 1].map((side) =>
        part("box", "color", [side * 15, 4, z], [46, 3, 13], [0, side * -35, 0]),
      ),
    ),
  ],
  drill: [
    part("hex", BARK, [0, 0, 0], [112, 16, 112]),
    part("box", "color", [-16, 16, 0], [70, 58, 66]),
    part("cone", "accent", [16, 46, 0], [54, 84, 54], [0, 0, -90]),
    part("drum", STEEL, [-34, 74, 0], [18, 30, 18]),
  ],
  stairs: [
    ...[0, 1, 2].map((i) => part("box", STONE, [0, 0, 36 - i * 26], [84, 10 + i * 14, 28])),
    ...[-50, 50].map((x) => part("box", "accent", [x, 0, -36], [18, 116, 18])),
    part("box", "accent", [0, 110, -36], [120, 16, 20]),
    part("box", "color", [0, 38, -38], [84, 74, 4]),
  ],
  engine: [
    part("hex", STONE, [0, 0, 0], [150, 20, 150]),
    part("dome", "color", [0, 20, 0], [124, 96, 124]),
    ...[0, 1, 2].map((i) =>
      part("ring", STRAW, [0, 32 + i * 26, 0], [134 - i * 18, 12, 134 - i * 18]),
    ),
    part("drum", STEEL, [-26, 90, -16], [26, 76, 26]),
    part("ring", "accent", [64, 62, 0], [96, 16, 96], [0, 0, 90]),
    part("box", HONEY, [0, 24, 52], [44, 34, 20]),
  ],
  moth: [
    part("ball", "accent", [0, 0, 0], [70, 30, 30]),
    part("ball", CREAM, [34, 4, 0], [28, 28, 28]),
    ...pair(part("gem", "color", [12, 16, 44], [62, 10, 84], [-24, 0, 0])),
    ...pair(part("gem", "accent", [-24, 10, 32], [44, 8, 56], [-18, 0, 0])),
    ...pair(part("blade", CREAM, [42, 12, 8], [12, 44, 12], [24, 0, -30])),
  ],
  beetle: [
    part("dome", "color", [-8, -30, 0], [98, 62, 80]),
    part("ball", "accent", [42, -16, 0], [36, 30, 40]),
    part("cone", "accent", [50, -8, 0], [14, 52, 14], [0, 0, -28]),
    ...[-30, 0, 26].flatMap((x) =>
      pair(part("box", "accent", [x, -42, 44], [7, 22, 7], [-30, 0, 0])),
    ),
  ],
};
