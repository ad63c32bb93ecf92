/** The flat layer over the scene: health, points, moods, odds and floating words. */

import { colorOf } from "../game/catalogue";
import type { Controller } from "../game/controller";
import { iconPath } from "../game/icons";
import { describeHit } from "../game/offers";
import type { Mood, Piece } from "../generated/schema";
import type { Drawn } from "./actors";
import { groundAt, raised } from "./ground";
import type { Pixel, Rig } from "./rig";
import { captionOf, LINGER_MS, type Timeline } from "./timeline";

const INK = "#2a1c10";
const ICON_PIXELS = 14;
const SHORT_FUSE = 3;
const BAR_WIDTH = 34;
const MOODS: Record<Mood, [sign: string, color: string] | undefined> = {
  patrol: undefined,
  suspect: ["?", "#ffe14d"],
  search: ["??", "#ffa53b"],
  attack: ["!", "#ff5a3c"],
  retreat: ["«", "#cfe3ff"],
};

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

  draw(pieces: Drawn[], timeline: Timeline, now: number): void {
    this.pen.clearRect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    const fight = this.controller.colony.foesInSight.length > 0;
    for (const drawn of pieces) this.drawPiece(drawn, this.rig.project(drawn.top), fight);
    const hits = this.controller.preview.answer?.hits ?? [];
    for (const { piece, top } of pieces) {
      const hit = hits.find((one) => one.piece === piece.id);
      if (!hit) continue;
      const { x, y } = this.rig.project(top);
      const harmsFriend = hit.most > 0 && !this.controller.colony.isFoe(piece);
      this.write(describeHit(hit), { x, y: y - 17 }, harmsFriend ? "#ff7a5c" : "#fff6df", 15);
    }
    this.drawCaptions(timeline, now);
  }

  private drawPiece({ piece, health }: Drawn, { x, y }: Pixel, fight: boolean): void {
    const { colony } = this.controller;
    const foe = colony.isFoe(piece);
    const task = colony.view.all("task").find((one) => one.piece === piece.id);
    if (!piece.site && (health < piece.max_health || (foe && colony.isUnit(piece)))) {
      this.bar({ x, y }, health / piece.max_health, foe ? "#ff5a3c" : "#86dc5a");
    }
    if (task) this.bar({ x, y: y + 7 }, task.work_done / task.work_needed, "#7cc4ff");
    const watched = fight || piece.order === "none" || piece === this.controller.selected;
    if (watched && colony.owns(piece) && colony.isFighter(piece)) this.pips(piece, { x, y: y + 5 });
    const mood = foe && piece.seat < 0 && colony.isUnit(piece) && MOODS[piece.mood];
    if (mood) this.write(mood[0], { x: x + BAR_WIDTH / 2 + 9, y }, mood[1], 17);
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

  private drawCaptions(timeline: Timeline, now: number): void {
    const { colony } = this.controller;
    const stacked = new Map<string, number>();
    for (const { event, start } of timeline.cues) {
      const caption = now >= start && captionOf(colony, event);
      if (!caption) continue;
      const place = stacked.get(String(caption.at)) ?? 0;
      stacked.set(String(caption.at), place + 1);
      const share = (now - start) / LINGER_MS;
      const { x, y } = this.rig.project(raised(groundAt(colony, caption.at), 1.3));
      this.pen.globalAlpha = Math.max(0, Math.min(1, 3 - share * 3));
      this.write(
        caption.text,
        { x, y: y - share * 28 + place * 17 },
        caption.color,
        event.name === "hurt" ? 22 : 15,
      );
    }
    this.pen.globalAlpha = 1;
  }

  private bar({ x, y }: Pixel, share: number, color: string): void {
    this.pen.fillStyle = INK;
    this.pen.fillRect(x - BAR_WIDTH / 2 - 1, y - 3, BAR_WIDTH + 2, 6);
    this.pen.fillStyle = color;
    this.pen.fillRect(x - BAR_WIDTH / 2, y - 2, BAR_WIDTH * Math.min(1, share), 4);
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

  private pips({ points, max_points }: Piece, { x, y }: Pixel): void {
    const { pen } = this;
    const width = BAR_WIDTH / Math.max(max_points, 3);
    const left = x - (width * max_points) / 2;
    pen.fillStyle = INK;
    pen.fillRect(left - 0.5, y - 3, width * max_points + 1, 6);
    for (let i = 0; i < max_points; i++) {
      pen.fillStyle = i < points ? "#ffe14d" : "#6b5a44";
      pen.fillRect(left + i * width + 0.5, y - 2, width - 1, 4);
    }
  }

  private write(text: string, { x, y }: Pixel, color: string, size: number): void {
    const font = `800 ${size}px system-ui, sans-serif`;
    Object.assign(this.pen, { font, fillStyle: color, strokeStyle: INK, lineWidth: 4 });
    this.pen.strokeText(text, x, y);
    this.pen.fillText(text, x, y);
  }
}
