/** The little island on the front page. */

import type { BufferGeometry } from "three";
import { type ArtPart, teamColor } from "../game/catalogue";
import { DIRECTIONS, hexCentre, ORIGIN } from "../game/hex";
import { CREATURES, GEAR, WINGS } from "./models/creatures";
import { FLOWER, SCENERY } from "./models/nature";
import { BARK, STRAW } from "./models/paints";
import { STRUCTURES } from "./models/structures";
import { around, buildModel, part, placed } from "./parts";

function painted(parts: ArtPart[] = [], color: string, accent = color): ArtPart[] {
  const paints: Record<string, string> = { color, accent };
  return parts.map((one) => ({ ...one, color: paints[one.color ?? ""] ?? one.color }));
}

function island(): ArtPart[] {
  const flowers = (color: string): ArtPart[] =>
    around(4, 44, (x, z) => placed(painted(FLOWER, color), [x, 0, z], 1.7));
  const trees = (name: string): ArtPart[] =>
    around(2, 36, (x, z, i) => placed(painted(SCENERY[name], "#4c9145"), [x, 0, z], 1.6 - i * 0.4));
  const plots = [
    placed(painted(STRUCTURES.skep, "#f0bf5a", STRAW), [0, 0, 0], 1.35),
    painted(STRUCTURES.comb, "#f59f1b", "#ffc94d"),
    flowers("#ff8fb3"),
    flowers("#fff4f0"),
    painted(STRUCTURES.jars, "#d9773a"),
    trees("tree"),
    trees("pine"),
  ];
  return [ORIGIN, ...DIRECTIONS].flatMap((tile, i) => {
    const { x, z } = hexCentre(tile);
    const height = i === 0 || i > 4 ? 24 : 0;
    const plot = [
      part("hex", "#a9794a", [0, -60 - height, 0], [198, 46 + height, 198]),
      part("hex", i % 2 ? "#9cc65a" : "#8dbb52", [0, -14, 0], [198, 14, 198]),
      ...(plots[i] ?? []),
    ];
    return placed(plot, [x * 100, height, z * 100]);
  });
}

let emblem: BufferGeometry | undefined;

export function emblemModel(): BufferGeometry {
  const bee = (gear: string): ArtPart[] =>
    painted([...(CREATURES.bee ?? []), ...WINGS, ...(GEAR[gear] ?? [])], "#ffc531", BARK);
  emblem ??= buildModel(
    [
      ...island(),
      ...placed(bee("crown"), [-130, 190, 90], 1.15),
      ...placed(bee("baskets"), [170, 200, 0], 0.8),
    ],
    { team: teamColor(0) },
  );
  return emblem;
}
