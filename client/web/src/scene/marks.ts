/** What is painted on the ground: previews, the selection, view cones, danger and hints. */

import {
  type BufferGeometry,
  CircleGeometry,
  Color,
  Group,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  RingGeometry,
  Shape,
  ShapeGeometry,
  Vector2,
} from "three";
import type { Colony } from "../game/colony";
import type { Controller } from "../game/controller";
import { DIRECTIONS, hexAdd, hexCentre, hexDisc } from "../game/hex";
import { type Hex, type Mark, MarkWords, type Piece } from "../generated/schema";
import type { Preview } from "../net/messages";
import { Batches } from "./batches";
import { annexOf, bodyOf } from "./figures";
import { groundAt, raised, SIXTH } from "./ground";
import { STRUCTURES } from "./models/structures";
import { buildModel } from "./parts";

const flat = (shape: BufferGeometry): BufferGeometry => shape.rotateX(-Math.PI / 2);
const FILL = flat(new CircleGeometry(0.9, 6, SIXTH / 2));
const EDGE = flat(new RingGeometry(0.82, 0.94, 6, 1, SIXTH / 2));
const THIN_EDGE = flat(new RingGeometry(0.84, 0.89, 6, 1, SIXTH / 2));
/** The eastern side of a tile. */
const SIDE = flat(new PlaneGeometry(0.1, 1.02)).translate(0.82, 0, 0);
const FLAG = buildModel(STRUCTURES.flag ?? [], { color: "#2f9bea" });
const DOT = flat(new CircleGeometry(0.22, 10));
const ARROW = flat(
  new ShapeGeometry(
    new Shape(
      [
        [0.6, 0],
        [-0.1, 0.65],
        [-0.55, 0.65],
        [0.1, 0],
        [-0.55, -0.65],
        [-0.1, -0.65],
      ].map(([x, y]) => new Vector2(x, y)),
    ),
  ),
);

interface Look {
  color: string;
  /** Translucent. */
  wash?: BufferGeometry;
  line?: BufferGeometry;
  /** The tiles make a region, which is outlined as a whole. */
  region?: boolean;
}

/** Later styles are painted over earlier ones. */
const STYLES = {
  cone: { color: "#ff7a1f", wash: FILL, region: true },
  reach: { color: "#ffffff", region: true },
  option: { color: "#ffffff", wash: FILL, region: true },
  range: { color: "#ff9fc0", region: true },
  danger: { color: "#ff2e1f", wash: FILL, line: EDGE },
  far_wave: { color: "#ffe2b8", line: ARROW },
  wave: { color: "#ff5a3c", line: ARROW },
  rally: { color: "#2f9bea", line: THIN_EDGE },
  post: { color: "#7cc4ff", line: DOT },
  area: { color: "#ffd23e", wash: FILL, line: EDGE },
  bad: { color: "#ff2e1f", wash: FILL, line: EDGE },
  later: { color: "#5b6275", line: DOT },
  path: { color: "#ffffff", line: DOT, wash: FILL },
  hint: { color: "#4df3ff", wash: FILL, line: EDGE },
  hover: { color: "#ffffff", line: EDGE },
  selected: { color: "#ffe14d", line: EDGE },
} satisfies Record<Mark, Look> & Record<string, Look>;

type Style = keyof typeof STYLES;
type Painting = [Style, Hex][];

const all = (style: Style, tiles: Hex[]): Painting => tiles.map((tile) => [style, tile]);

export function previewMarks(preview: Preview | undefined): Painting {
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

function threats(colony: Colony, watched: Piece[]): Painting {
  const { view, catalogue } = colony;
  const wild = colony.foesInSight.filter((foe) => foe.seat < 0);
  // Once a fight has begun there is little use in hiding.
  const unaware = wild.some((foe) => foe.mood === "attack") ? [] : wild;
  const cones = [...unaware, ...watched.filter((piece) => colony.isFoe(piece))].flatMap(coneOf);
  const dangers = view.all("piece").filter((piece) => catalogue.kindOf(piece).art?.danger);
  const [q, r] = DIRECTIONS[view.game.wave_direction] ?? [0, 0];
  const approach = [5, 6, 7].map((steps) => hexAdd(colony.seat.home, [q * steps, r * steps]));
  return [
    ...all(
      "cone",
      cones.filter((tile) => view.tile("terrain", tile) > 0),
    ),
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

function paint(controller: Controller): Painting {
  const { colony, selected, hover, hint, picking } = controller;
  const hinted = colony.view.get("piece", hint?.cmd?.piece);
  const pointed = hover && !controller.preview.answer ? colony.piecesAt(hover) : [];
  const watched = [...(selected ? [selected] : []), ...pointed];
  const options = previewMarks(controller.options.answer);
  return [
    ...threats(colony, watched),
    // A move's reach can fill the screen, so it is only outlined.
    ...(controller.aimed ? options : options.map(([, tile]): [Style, Hex] => ["reach", tile])),
    ...previewMarks(controller.preview.answer),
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
    ...all("selected", selected ? colony.catalogue.tilesOf(selected) : []),
  ];
}

export class Marks extends Group {
  private readonly washes = new Batches(
    new MeshBasicMaterial({ transparent: true, opacity: 0.22, depthWrite: false }),
    "none",
  );
  private readonly lines = new Batches(new MeshBasicMaterial(), "none");
  private readonly ghost = new Batches(
    new MeshLambertMaterial({ vertexColors: true, transparent: true, opacity: 0.8 }),
    "none",
  );
  private painted = "";

  constructor(private readonly controller: Controller) {
    super();
    this.add(this.washes, this.lines, this.ghost);
  }

  /** Returns whether anything looks different. Pass `force` when the ground may have changed. */
  update(force: boolean): boolean {
    const { aimed, preview } = this.controller;
    const painting = paint(this.controller);
    const signature = JSON.stringify([painting, aimed?.subject, preview.answer?.hits]);
    if (signature === this.painted && !force) return false;
    this.painted = signature;
    const distinct = new Map(painting.map((mark) => [String(mark), mark]));
    this.washes.refill(() =>
      this.lines.refill(() => {
        for (const [style, tile] of distinct.values()) this.draw(style, tile, distinct);
      }),
    );
    this.ghost.refill(() => this.drawGhost());
    return true;
  }

  private draw(style: Style, tile: Hex, painted: Map<string, unknown>): void {
    const { colony } = this.controller;
    const look: Look = STYLES[style];
    const spot = raised(groundAt(colony, tile), 0.09 + Object.keys(STYLES).indexOf(style) * 0.004);
    const heading = look.line === ARROW ? (colony.view.game.wave_direction + 3) * SIXTH : 0;
    if (look.wash) this.washes.put(look.wash, spot, new Color(look.color));
    if (look.line) this.lines.put(look.line, { ...spot, heading }, new Color(look.color));
    for (const [direction, step] of look.region ? DIRECTIONS.entries() : []) {
      if (painted.has(String([style, hexAdd(tile, step)]))) continue;
      this.lines.put(SIDE, { ...spot, heading: direction * SIXTH }, new Color(look.color));
    }
  }

  /** The rally flag, and the piece that is being placed, on the tiles that the server says it would cover. */
  private drawGhost(): void {
    const { colony, aimed, hover, preview } = this.controller;
    if (colony.seat.rallied) {
      const { x, y, z } = groundAt(colony, colony.seat.rally);
      this.ghost.put(FLAG, { x: x + 0.5, y, z: z - 0.4, scale: 1.4 });
    }
    if (!hover || aimed?.subject?.[0] !== "pieces") return;
    const kind = colony.catalogue.find(...aimed.subject);
    const { team } = colony.seating;
    this.ghost.put(
      bodyOf(kind, team),
      raised(groundAt(colony, hover), kind.class === "unit" ? 0.5 : 0.1),
    );
    for (const [style, tile] of previewMarks(preview.answer)) {
      if (style === "area" && String(tile) !== String(hover)) {
        this.ghost.put(annexOf(kind, team), raised(groundAt(colony, tile), 0.1));
      }
    }
  }
}
