/** What each choice of the setting `quality` spends. */

import type { Value } from "../game/settings";

export interface Quality {
  /** Otherwise the ground stands still, and is drawn again only when it or the camera changes. */
  living: boolean;
  /** The side of the shadow map, or 0 for none. */
  shadows: number;
  mostPixelRatio: number;
  /** How many tufts stand for each one that the art asks for. */
  grass: number;
  smokeSteps: number;
  motes: number;
}

export const QUALITIES: Record<Value<"quality">, Quality> = {
  low: { living: false, shadows: 0, mostPixelRatio: 1, grass: 1, smokeSteps: 6, motes: 0 },
  medium: { living: true, shadows: 0, mostPixelRatio: 1.5, grass: 5, smokeSteps: 10, motes: 400 },
  high: { living: true, shadows: 2048, mostPixelRatio: 2, grass: 11, smokeSteps: 16, motes: 900 },
};
