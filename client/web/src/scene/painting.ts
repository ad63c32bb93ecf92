/** Which tiles are marked, and as what: previews, the selection, view cones, danger and hints. */

import type { Colony } from "../game/colony";
import type { Controller } from "../game/controller";
import { DIRECTIONS, hexAdd, hexCentre, hexDisc } from "../game/hex";
import { driftOf, nextCheckpoint, ownRacer } from "../game/race";
import { type Hex, type Mark, MarkWords, type Piece } from "../generated/schema";
import type { Preview } from "../net/messages";
import { SIXTH } from "./ground";

export type Style =
  | Mark
  | "cone"
  | "watched"
  | "alarm"
  | "checkpoint"
  | "drift"
  | "reach"
  | "range"
  | "danger"
  | "far_wave"
  | "wave"
  | "rally"
  | "post"
  | "plot"
  | "refused"
  | "heal"
  | "hint"
  | "hover";

export type Painting = [Style, Hex][];

const all = (style: Style, tiles: Hex[]): Painting => tiles.map((tile) => [style, tile]);

function previewMarks(preview: Preview | undefined): Painting {
  return (preview?.marks ?? []).flatMap(([mark, q, r]): Painting => {
    const style = MarkWords[mark];
    return style ? [[style, [q, r]]] : [];
  });
}

/** The outline that a piece's stats give its sight. What blocks it is for the server to say. */
function coneOf({ at, facing, view_distance, view_angle, awareness }: Piece): Hex[] {
  const cone = hexDisc(view_distance).filter((offset) => {
    const { x, z } = hexCentre(offset);
    return (
      Math.cos(Math.atan2(z, x) - facing * SIXTH) >= Math.cos((view_angle * Math.PI) / 360) - 1e-6
    );
  });
  return [...cone, ...hexDisc(awareness)].map((offset) => hexAdd(at, offset));
}

/** The very tiles that are watched, which the server works out in a scenario with `cones`. */
function watchedTiles({ view, foesInSight }: Colony): Painting {
  const near = foesInSight.flatMap(({ at, view_distance, awareness }) =>
    hexDisc(Math.max(view_distance, awareness)).map((offset) => hexAdd(at, offset)),
  );
  return near.flatMap((tile): Painting => {
    const level = view.tile("terrain", tile) && view.tile("watched", tile);
    return level ? [[level > 1 ? "alarm" : "watched", tile]] : [];
  });
}

function outlinedCones(colony: Colony, watched: Piece[]): Painting {
  const wild = colony.foesInSight.filter((foe) => foe.seat < 0);
  // Once a fight has begun there is little use in hiding.
  const unaware = wild.some((foe) => foe.mood === "attack") ? [] : wild;
  const cones = [...unaware, ...watched.filter((piece) => colony.isFoe(piece))].flatMap(coneOf);
  return all(
    "cone",
    cones.filter((tile) => colony.view.tile("terrain", tile) > 0),
  );
}

function threats(colony: Colony, watched: Piece[]): Painting {
  const { view, catalogue } = colony;
  const dangers = view.all("piece").filter((piece) => catalogue.kindOf(piece).art?.danger);
  const [q, r] = DIRECTIONS[view.game.wave_direction] ?? [0, 0];
  const approach = [5, 6, 7].map((steps) => hexAdd(colony.seat.home, [q * steps, r * steps]));
  return [
    ...(colony.scenario.cones ? watchedTiles(colony) : outlinedCones(colony, watched)),
    ...all(
      "danger",
      dangers.flatMap((piece) => catalogue.tilesOf(piece)),
    ),
    ...all(colony.waveIsNear ? "wave" : "far_wave", view.game.wave_date ? approach : []),
  ];
}

/** The tiles that a piece's standing order takes it to. */
function postsOf({ order, post, goal, route, waypoints }: Piece): Hex[] {
  const patrol = Array.from(
    { length: waypoints },
    (_, i): Hex => [route[2 * i] ?? 0, route[2 * i + 1] ?? 0],
  );
  return [...patrol, ...(order === "guard" ? [post] : []), ...(order === "move" ? [goal] : [])];
}

/** The tiles that the foragers of the selected building, or of the one being placed, would reach. */
function rangeOf({ colony: { catalogue }, aimed, hover, selected }: Controller): Hex[] {
  const [kind, at] = aimed?.subject
    ? [catalogue.find(...aimed.subject), hover]
    : [selected && catalogue.kindOf(selected), selected?.at];
  return at && kind?.jobs?.reach
    ? hexDisc(kind.jobs.reach).map((offset) => hexAdd(at, offset))
    : [];
}

/** What a click would do. A piece's plot is all good or all bad, and healing has a sign of its own. */
function outlookOf({ colony, aimed, preview: { answer } }: Controller): Painting {
  const healed = (answer?.hits ?? []).flatMap(
    ({ piece, most }) => (most < 0 && colony.view.get("piece", piece)) || [],
  );
  const placing = aimed?.subject?.[0] === "pieces";
  const covered: Style = answer?.refusal
    ? "refused"
    : placing || healed.length > 0
      ? "plot"
      : "area";
  return [
    ...previewMarks(answer).map(([style, tile]): [Style, Hex] => [
      style === "area" ? covered : style,
      tile,
    ]),
    ...all(
      "heal",
      healed.map(({ at }) => at),
    ),
  ];
}

/** The line to cross next, and the tile that the racer drifts to unless it steers. */
function raceMarks(colony: Colony, racer: Piece): Painting {
  return [
    ...all("checkpoint", nextCheckpoint(colony, racer)),
    ...all("drift", racer.finish ? [] : [hexAdd(racer.at, driftOf(racer))]),
  ];
}

export function paint(controller: Controller): Painting {
  const { colony, selected, hover, hint, picking } = controller;
  const hinted = colony.view.get("piece", hint?.cmd?.piece);
  const pointed = hover && !controller.preview.answer ? colony.piecesAt(hover) : [];
  const watched = [...(selected ? [selected] : []), ...pointed];
  const racer = ownRacer(colony);
  const few = controller.aimed || (selected && colony.catalogue.kindOf(selected).racer);
  // In a cave, what is unseen is nearly all rock.
  const options = previewMarks(controller.options.answer).filter(
    ([, tile]) => !colony.scenario.art?.dark || colony.view.tile("terrain", tile) > 0,
  );
  return [
    ...(racer ? raceMarks(colony, racer) : threats(colony, watched)),
    // A move's reach can fill the screen, so it is only outlined.
    ...(few ? options : options.map(([, tile]): [Style, Hex] => ["reach", tile])),
    ...outlookOf(controller),
    ...all(
      "area",
      picking && hover ? hexDisc(picking.radius).map((offset) => hexAdd(hover, offset)) : [],
    ),
    ...all("range", rangeOf(controller)),
    ...all("post", selected ? postsOf(selected) : []),
    ...all("rally", colony.seat.rallied ? [colony.seat.rally] : []),
    ...all(
      "hint",
      [hint?.cmd?.tile, hinted?.at].flatMap((tile) => (tile ? [tile] : [])),
    ),
    ...all("hover", hover ? [hover] : []),
  ];
}
