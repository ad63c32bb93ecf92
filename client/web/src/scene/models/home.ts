/** What stands in a campaign's hub: the post, the shop, the kitchen, the altar and the toys. */

import type { ArtPart } from "../../game/catalogue";
import { around, part } from "../parts";
import { BARK, CREAM, EMBER, HONEY, STEEL, STONE, WOOD } from "./paints";

const STRIPES = [-48, -24, 0, 24, 48];

export const HOME_MODELS: Record<string, ArtPart[]> = {
  letterbox: [
    part("rock", STONE, [0, 4, 0], [44, 18, 44]),
    part("box", WOOD, [0, 0, 0], [13, 56, 13]),
    part("box", "color", [0, 54, 0], [56, 38, 44]),
    part("dome", "color", [0, 92, 0], [62, 22, 50]),
    part("box", BARK, [0, 76, 22], [36, 6, 3]),
    part("box", CREAM, [0, 74, 30], [26, 3, 22], [20, 0, 0]),
    part("box", BARK, [31, 70, 0], [3, 50, 3]),
    part("box", "accent", [42, 104, 0], [22, 15, 3]),
  ],
  stall: [
    part("box", WOOD, [0, 0, 14], [108, 36, 46]),
    ...[-52, 52].map((x) => part("box", BARK, [x, 0, -18], [7, 100, 7])),
    ...STRIPES.map((x, i) =>
      part("box", i % 2 ? "color" : "accent", [x, 96, -10], [24, 5, 58], [14, 0, 0]),
    ),
    ...[-32, 0, 32].flatMap((x) => [
      part("ball", HONEY, [x, 47, 24], [24, 26, 24]),
      part("drum", CREAM, [x, 57, 24], [17, 6, 17]),
    ]),
  ],
  cookfire: [
    ...around(8, 46, (x, z) => part("rock", STONE, [x, 9, z], [32, 26, 32])),
    ...around(5, 26, (x, z, i) => part("cone", i % 2 ? EMBER : "accent", [x, 0, z], [26, 40, 26])),
    part("drum", "color", [0, 36, 0], [76, 10, 76]),
    part("box", BARK, [56, 40, 0], [46, 6, 9]),
    ...[-18, 0, 18].map((x, i) => part("ball", i % 2 ? EMBER : HONEY, [x, 51, 0], [18, 14, 18])),
    ...[0, 1].map((i) => part("ball", CREAM, [i * 10 - 4, 76 + i * 22, -8], [18, 14, 18])),
  ],
  altar: [
    part("hex", "color", [0, 0, 0], [128, 12, 128]),
    part("box", "color", [0, 12, 8], [44, 26, 30]),
    part("box", STONE, [0, 38, 8], [78, 11, 46]),
    ...[-46, 46].map((x) => part("rock", "color", [x, 52, -26], [30, 104, 28])),
    part("gem", "accent", [0, 82, 4], [28, 44, 28]),
    ...[-28, 28].map((x) => part("drum", CREAM, [x, 49, 18], [8, 14, 8])),
  ],
  football: [
    part("ball", "color", [0, 30, 0], [60, 60, 60]),
    part("ring", "accent", [0, 30, 0], [64, 14, 64], [0, 0, 55]),
    part("ring", "accent", [0, 30, 0], [64, 14, 64], [70, 0, 0]),
  ],
  radio: [
    part("drum", WOOD, [0, 0, 0], [64, 20, 64]),
    part("box", "color", [0, 20, 0], [74, 46, 36]),
    part("ball", "accent", [-14, 43, 18], [32, 32, 6]),
    ...[34, 52].map((y) => part("ball", CREAM, [22, y, 19], [12, 12, 8])),
    part("box", STEEL, [22, 64, -6], [3, 54, 3], [0, 0, -22]),
  ],
};
