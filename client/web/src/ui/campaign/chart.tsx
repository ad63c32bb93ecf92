/** An island as a chart would draw it. It is a sketch from the island's id, and not its real map. */

import { colorOf, type Entry } from "../../game/catalogue";
import {
  DIRECTIONS,
  hexAdd,
  hexCentre,
  hexDisc,
  hexDistance,
  hexNoise,
  ORIGIN,
} from "../../game/hex";
import type { Hex } from "../../generated/schema";

const RADIUS = 4;
/** Half the drawing's width and height, in radii of a tile. */
const HALF = { x: 9, z: 7.5 };
const TILE = "m0-1 .87.5v1L0 1l-.87-.5v-1z";
const SAND = "#f2dc9b";

function tilesOf({ id }: Entry): { at: Hex; isShore: boolean; shade: number }[] {
  const salt = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);
  const isLand = (at: Hex): boolean =>
    hexDistance(at, ORIGIN) + hexNoise(at, salt) * 1.9 < RADIUS + 0.6;
  return hexDisc(RADIUS)
    .filter(isLand)
    .map((at) => ({
      at,
      isShore: DIRECTIONS.some((step) => !isLand(hexAdd(at, step))),
      shade: hexNoise(at, salt + 1),
    }));
}

/** Where an offset from the centre of a map that wide lies on the drawing, in percent. */
export function placeOnChart(offset: Hex, mapWidth: number): { left: string; top: string } {
  const { x, z } = hexCentre(offset);
  const scale = (2.2 * RADIUS) / mapWidth;
  const share = (along: number, half: number): string =>
    `${Math.max(10, Math.min(90, 50 + (50 * along * scale) / half))}%`;
  return { left: share(x, HALF.x), top: share(z, HALF.z) };
}

export function IslandChart({ island }: { island: Entry }) {
  return (
    <svg
      class="sketch"
      viewBox={`${-HALF.x} ${-HALF.z} ${2 * HALF.x} ${2 * HALF.z}`}
      aria-hidden="true"
    >
      {tilesOf(island).map(({ at, isShore, shade }) => {
        const { x, z } = hexCentre(at);
        const color = isShore ? (island.art?.accent ?? SAND) : colorOf(island);
        return (
          <path
            key={String(at)}
            d={TILE}
            transform={`translate(${x} ${z})`}
            style={{ fill: `color-mix(in srgb, ${color}, #3d2714 ${Math.round(shade * 16)}%)` }}
          />
        );
      })}
    </svg>
  );
}
