/** The flat layer over the scene: health, points, moods, odds and floating words. */

import { colorOf, teamColor } from "../game/catalogue";
import type { Controller } from "../game/controller";
import { DIRECTIONS, hexAdd } from "../game/hex";
import { iconPath } from "../game/icons";
import { describeHit } from "../game/offers";
import { signals } from "../game/palette";
import type { Mood, Piece, Task } from "../generated/schema";
import type { Drawn } from "./actors";
import { captionOf } from "./captions";
import { CHARGE } from "./circuits";
import { groundAt, raised } from "./ground";
import type { Pixel, Rig } from "./rig";
import { LINGER_MS, type Timeline } from "./timeline";

const INK = "#2a1c10";
const ICON_PIXELS = 14;
const SHORT_FUSE = 3;
const MAX_EMPTY_DIAMONDS = 5;
const BAR_WIDTH = 32;
/** From further off, labels would cover their pieces. */
const LEGIBLE_DISTANCE = 75;
const MOODS: Record<Mood, [sign: string, color: string] | undefined> = {
  patrol: undefined,
  suspect: ["?", "#ffe14d"],
  search: ["??", "#ffa53b"],
  attack: ["!", "#ff5a3c"],
  retreat: ["«", "#cfe3ff"],
};

const fontOf = (size: number): string => `800 ${Math.round(size)}px system-ui, sans-serif`;

/** In pixels. */
const ABOVE_BARS = 24;

export class Labels {
  private readonly pen: CanvasRenderingContext2D;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly controller: Controller,
    private readonly rig: Rig,
  ) {
    this.pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  resize(width: number, height: number): void {
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  }

  /** Without `motion`, captions stand still for as long as they last. */
  draw(pieces: Drawn[], timeline: Timeline, motion: boolean): void {
    const { colony, preview } = this.controller;
    this.pen.clearRect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    if (this.rig.now.distance > LEGIBLE_DISTANCE) return;
    const fight = colony.foesInSight.length > 0;
    const tasks = colony.view.all("task");
    for (const drawn of pieces) {
      const task = tasks.find(({ piece }) => piece === drawn.piece.id);
      this.drawPiece(drawn, task, fight);
    }
    for (const { piece, top } of pieces) {
      const hit = preview.answer?.hits.find((one) => one.piece === piece.id);
      if (!hit) continue;
      const { x, y } = this.rig.project(top);
      const harmsFriend = hit.most > 0 && !colony.isFoe(piece);
      const warning = harmsFriend ? signals().bad : "#fff6df";
      this.tag(describeHit(hit), { x, y: y - 19 }, hit.most < 0 ? signals().good : warning);
    }
    this.drawCaptions(timeline, motion);
  }

  private drawPiece({ piece, health, top }: Drawn, task: Task | undefined, fight: boolean): void {
    const { colony } = this.controller;
    const { x, y } = this.rig.project(top);
    const foe = colony.isFoe(piece);
    const mortal = !piece.place && !colony.catalogue.kindOf(piece).inert;
    if (piece.place && colony.view.all("seat").length > 1)
      this.write(String(piece.place), { x, y }, teamColor(piece.team), 16);
    if (!piece.site && (health < piece.max_health || (foe && colony.isUnit(piece) && mortal))) {
      this.bar({ x, y }, health / piece.max_health, foe ? signals().bad : signals().good);
    }
    if (task) this.bar({ x, y: y + 7 }, task.work_done / task.work_needed, "#7cc4ff");
    const watched = fight || piece.order === "none" || piece === this.controller.selected;
    if (watched && piece.max_points > 0 && colony.owns(piece) && colony.isFighter(piece))
      this.pips(piece, { x, y: y + 7 });
    const mood = foe && piece.seat < 0 && colony.isUnit(piece) && MOODS[piece.mood];
    if (mood) this.write(mood[0], { x: x + BAR_WIDTH / 2 + 9, y }, mood[1], 17);
    if (colony.catalogue.kindOf(piece).art?.heights) this.heights(piece);
    this.gauge(piece, { x, y: y - 9 });
    this.statuses(piece, { x: x - BAR_WIDTH / 2 - 11, y });
    if (
      piece.fuse_turns > 0 &&
      piece.fuse_turns <= SHORT_FUSE &&
      !colony.catalogue.kindOf(piece).art?.danger
    )
      this.write(String(piece.fuse_turns), { x, y: y + 14 }, "#ffd35c", 14);
    if (this.controller.selected === piece && piece.staff > 0) {
      this.write(`${piece.crew}/${piece.staff}`, { x, y: y + 20 }, "#fff6df", 13);
    }
  }

  private drawCaptions({ cues, now }: Timeline, motion: boolean): void {
    const { colony } = this.controller;
    const stacked = new Map<string, number>();
    for (const { event, start } of cues) {
      const caption = now >= start && captionOf(colony, event);
      if (!caption) continue;
      const place = stacked.get(String(event.at)) ?? 0;
      stacked.set(String(event.at), place + 1);
      const share = motion ? (now - start) / LINGER_MS : 0.5;
      const { x, y } = this.rig.project(raised(groundAt(colony, event.at), 1.5));
      const size = (event.name === "hurt" ? 22 : 15) * (1 + Math.max(0, 0.5 - share * 4));
      this.pen.globalAlpha = Math.max(0, Math.min(1, 3 - share * 3));
      this.write(
        caption.text,
        { x, y: y - ABOVE_BARS - share * 28 - place * 17 },
        caption.color,
        size,
      );
    }
    this.pen.globalAlpha = 1;
  }

  private pill(left: number, middle: number, width: number, height: number, color: string): void {
    this.pen.fillStyle = color;
    this.pen.beginPath();
    this.pen.roundRect(left, middle - height / 2, width, height, height / 2);
    this.pen.fill();
  }

  private bar({ x, y }: Pixel, share: number, color: string): void {
    this.pill(x - BAR_WIDTH / 2 - 1.5, y, BAR_WIDTH + 3, 7, INK);
    this.pill(x - BAR_WIDTH / 2, y, BAR_WIDTH * Math.min(1, share), 4, color);
  }

  private tag(text: string, { x, y }: Pixel, color: string): void {
    this.pen.font = fontOf(14);
    const width = this.pen.measureText(text).width + 16;
    this.pill(x - width / 2, y, width, 22, INK);
    this.write(text, { x, y: y + 1 }, color, 14);
  }

  private statuses({ status }: Piece, { x, y }: Pixel): void {
    const { pen } = this;
    for (const [i, def] of status.filter(Boolean).entries()) {
      const modifier = this.controller.colony.catalogue.at("modifiers", def);
      const path = new Path2D(iconPath(modifier.art?.icon ?? "") ?? iconPath("star"));
      pen.save();
      pen.translate(x - i * ICON_PIXELS - ICON_PIXELS / 2, y - ICON_PIXELS / 2);
      pen.scale(ICON_PIXELS / 24, ICON_PIXELS / 24);
      Object.assign(pen, { strokeStyle: INK, lineWidth: 6, fillStyle: colorOf(modifier) });
      pen.stroke(path);
      Object.assign(pen, { strokeStyle: pen.fillStyle, lineWidth: 2 });
      pen.fill(path);
      pen.stroke(path);
      pen.restore();
    }
  }

  /** A diamond for each charge that a piece holds or could, or that a device needs beyond one. */
  private gauge(piece: Piece, { x, y }: Pixel): void {
    const { capacity = 0, needs = 0 } = this.controller.colony.catalogue.kindOf(piece).energy ?? {};
    const [full, places] = capacity ? [piece.charges, capacity] : [piece.supply, needs];
    const count = places > MAX_EMPTY_DIAMONDS ? full : places;
    for (let i = 0; places > 1 && i < count; i++) {
      const left = x + (i - (count - 1) / 2) * 13;
      const diamond = new Path2D(`M${left} ${y - 7}l5.5 7l-5.5 7l-5.5 -7z`);
      const look = { fillStyle: i < full ? CHARGE : INK, strokeStyle: "#d8f6ff", lineWidth: 1.25 };
      Object.assign(this.pen, look);
      this.pen.fill(diamond);
      this.pen.stroke(diamond);
    }
  }

  /** The height of a lift, and of the ground beside it that lies at another than its foot. */
  private heights({ at, lifted }: Piece): void {
    const { colony } = this.controller;
    const { view, catalogue } = colony;
    for (const tile of [at, ...DIRECTIONS.map((step) => hexAdd(at, step))]) {
      const [terrain, height] = [view.tile("terrain", tile), view.tile("height", tile)];
      const isLedge = height > view.tile("height", at) - lifted && terrain > 0;
      if (tile !== at && (!isLedge || catalogue.at("terrains", terrain).opaque)) continue;
      const { x, y } = this.rig.project(groundAt(colony, tile));
      this.write(`▲${height}`, { x, y: y + (tile === at ? 20 : 0) }, "#ffe9a8", 13);
    }
  }

  private pips({ points, max_points }: Piece, { x, y }: Pixel): void {
    const width = Math.min(9, BAR_WIDTH / max_points);
    const left = x - (width * max_points) / 2;
    this.pill(left - 1, y, width * max_points + 2, 8, INK);
    for (let i = 0; i < max_points; i++)
      this.pill(left + i * width + 0.5, y, width - 1, 5, i < points ? "#ffe14d" : "#6b5a44");
  }

  private write(text: string, { x, y }: Pixel, color: string, size: number): void {
    const font = fontOf(size);
    Object.assign(this.pen, { font, fillStyle: color, strokeStyle: INK, lineWidth: 4 });
    this.pen.strokeText(text, x, y);
    this.pen.fillText(text, x, y);
  }
}
