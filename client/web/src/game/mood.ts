/** How things stand for a colony, as far as the music is concerned. docs/sound.md has the scale. */

import type { Mood } from "../sound/music";
import type { Colony } from "./colony";
import { hexDistance } from "./hex";

const DANGER = { looming: 25, near: 50, close: 75, most: 100 };
/** A wave is announced long before this, and the calm between two waves is worth hearing. */
const LOOMING_TURNS = 6;
const CLOSE_TILES = 5;
const OVERRUN_FOES = 5;
/** How badly a colony is failing when hunger is about to take a bee. */
const STARVING = 0.7;

function dangerOf(colony: Colony): number {
  const own = colony.view.all("piece").filter((piece) => colony.owns(piece));
  const foes = colony.foesInSight;
  const close = foes.filter((foe) => own.some(({ at }) => hexDistance(at, foe.at) <= CLOSE_TILES));
  if (close.length > 0) return close.length >= OVERRUN_FOES ? DANGER.most : DANGER.close;
  if (foes.length > 0) return DANGER.near;
  if (colony.turnsToWave === 0 || colony.turnsToWave > LOOMING_TURNS) return 0;
  return colony.waveIsNear ? DANGER.near : DANGER.looming;
}

function failingOf(colony: Colony): number {
  const { seat, view, catalogue } = colony;
  if (seat.out) return 1;
  // A colony falls with the last of its vital pieces, so the healthiest one counts.
  const wounds = view
    .all("piece")
    .filter((piece) => colony.owns(piece) && catalogue.kindOf(piece).vital)
    .map(({ health, max_health }) => 1 - health / max_health);
  const hunger = seat.starves_in ? STARVING / seat.starves_in : 0;
  return Math.max(hunger, wounds.length > 0 ? Math.min(...wounds) : 0);
}

export function moodOf(colony: Colony): Mood {
  const { season, night } = colony.view.game;
  const [radio] = colony.view.all("radio");
  return {
    channel: radio && colony.catalogue.at("channels", radio.channel).id,
    season: season ? colony.catalogue.at("seasons", season).id : undefined,
    night: night > 0,
    danger: dangerOf(colony),
    failing: failingOf(colony),
  };
}
