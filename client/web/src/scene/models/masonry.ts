/** A colossus as it crumbles, and the machines that eat it. */

import type { ArtPart } from "../../game/catalogue";
import { pair, part } from "../parts";
import { BARK, STEEL } from "./paints";

const GOLD = "#ffcf33";
const IRON = "#3a3f48";

const PEDESTAL = [
  part("hex", "accent", [0, 0, 0], [330, 30, 330]),
  part("hex", "color", [0, 30, 0], [280, 30, 280]),
];

const TORSO = [
  ...PEDESTAL,
  part("ball", "color", [-40, 150, 0], [200, 190, 170]),
  part("drum", "accent", [-40, 110, 0], [200, 24, 172]),
  part("drum", "accent", [-40, 166, 0], [200, 24, 172]),
  part("cone", "accent", [-120, 130, 0], [60, 110, 60], [0, 0, 110]),
  part("ball", "color", [10, 270, 0], [150, 150, 150]),
  ...pair(part("drum", "color", [70, 60, 50], [28, 190, 28], [0, 0, 8])),
];

const WING = part("ball", "accent", [-50, 340, 110], [80, 230, 20], [40, 0, 15]);

export const MASONRY_MODELS: Record<string, ArtPart[]> = {
  colossus: [
    ...TORSO,
    ...pair(WING),
    part("ball", "color", [45, 385, 0], [115, 110, 125]),
    ...pair(part("gem", "#7a2418", [90, 392, 34], [36, 48, 36])),
    part("drum", GOLD, [42, 428, 0], [74, 22, 74]),
    part("cone", GOLD, [68, 448, 0], [24, 50, 24]),
    ...pair(part("cone", GOLD, [28, 448, 23], [24, 50, 24])),
  ],
  torso: [...TORSO, WING, part("rock", "accent", [30, 345, 0], [70, 44, 70])],
  stump: [
    ...PEDESTAL,
    part("rock", "color", [-40, 90, 0], [200, 120, 170]),
    part("drum", "color", [70, 60, 50], [28, 110, 28], [0, 0, 8]),
    part("drum", "color", [70, 60, -50], [28, 50, 28], [0, 0, 8]),
  ],
  chippings: [
    part("rock", "color", [30, 6, 34], [34, 26, 30]),
    part("rock", "accent", [-36, 4, 20], [24, 18, 26]),
  ],
  office: [
    part("box", "color", [0, 0, 0], [110, 62, 100]),
    part("cone", "accent", [0, 62, 0], [170, 46, 170]),
    part("box", BARK, [54, 0, 0], [8, 44, 30]),
    part("cone", "#e8c878", [0, 104, 0], [46, 32, 46]),
    part("cone", "#cdeefa", [0, 166, 0], [46, 32, 46], [180, 0, 0]),
    part("drum", "team", [0, 166, 0], [54, 7, 54]),
  ],
  chute: [
    part("drum", BARK, [0, 0, 0], [34, 40, 34]),
    part("cone", "color", [0, 84, 0], [130, 66, 130], [180, 0, 0]),
    part("ring", "accent", [0, 84, 0], [134, 16, 134]),
    part("drum", "#2b2118", [0, 82, 0], [104, 4, 104]),
  ],
  scraper: [
    part("box", "color", [-10, 0, 0], [70, 26, 60]),
    part("box", "team", [-24, 26, 0], [30, 20, 40]),
    part("box", BARK, [0, 22, 0], [10, 70, 10], [0, 0, -40]),
    part("box", "accent", [48, 46, 0], [8, 36, 64]),
  ],
  auger: [
    part("drum", IRON, [-20, 0, 0], [70, 16, 70]),
    part("drum", "color", [-20, 16, 0], [26, 110, 26]),
    part("ball", "team", [-20, 130, 0], [34, 34, 34]),
    part("drum", "color", [-36, 78, 0], [52, 50, 52], [0, 0, -90]),
    part("cone", "accent", [14, 78, 0], [56, 84, 56], [0, 0, -90]),
    part("ring", IRON, [34, 78, 0], [52, 12, 52], [0, 0, 90]),
  ],
  crusher: [
    part("box", "accent", [0, 0, 0], [130, 26, 110]),
    part("box", "color", [-20, 26, 0], [84, 66, 90]),
    part("drum", "team", [-46, 92, 24], [20, 50, 20]),
    part("box", "color", [0, 80, 0], [20, 130, 24], [0, 0, -28]),
    part("drum", "accent", [62, 130, 0], [6, 62, 6]),
    part("rock", STEEL, [62, 108, 0], [70, 70, 70]),
  ],
};
