/**
 * The scene of a match. It draws a frame when something has changed. Idle motion, such as wings and
 * flight paths, is given only a small share of a slow machine's time.
 */

import { Group, MathUtils } from "three";
import type { Controller } from "../game/controller";
import { hexCentre } from "../game/hex";
import { type Binding, bindingsOf, isForGame } from "../game/keys";
import { settings } from "../game/settings";
import { playSounds } from "../game/sound";
import type { Changes, GameEvent } from "../game/view";
import type { Hex } from "../generated/schema";
import { Observable } from "../net/observable";
import { Actors } from "./actors";
import { Effects } from "./effects";
import { GhostFigures } from "./ghost";
import { groundAt, SIXTH } from "./ground";
import { Labels } from "./labels";
import { Marks } from "./marks";
import { watchPointer } from "./pointer";
import { type Pixel, Rig } from "./rig";
import { Stage } from "./stage";
import { Terrain } from "./terrain";
import { Timeline } from "./timeline";

const SLOW_FRAME_MS = 45;
const PAN_PER_SECOND = 0.6;
const ZOOM_STEP = 1.25;

/** Tells its listeners whenever the camera has moved. */
export class Board extends Observable {
  readonly rig: Rig;
  readonly ghost: GhostFigures;
  readonly timeline = new Timeline();

  private readonly stage: Stage;
  private readonly terrain: Terrain;
  private readonly actors: Actors;
  private readonly effects: Effects;
  private readonly marks: Marks;
  private readonly labels: Labels;
  private readonly held = new Set<Binding>();
  private readonly life = new AbortController();
  private darkness = 0;
  private cameraShown = "";
  private lastFrame = 0;
  private frameRequest = 0;
  private idleTimer = 0;

  /** Throws if the browser has no WebGL 2. */
  constructor(
    canvas: HTMLCanvasElement,
    overlay: HTMLCanvasElement,
    private readonly controller: Controller,
  ) {
    super();
    const { colony } = controller;
    this.rig = new Rig([colony.view.width, colony.view.height]);
    this.terrain = new Terrain(colony, settings.get("quality") !== "low");
    this.actors = new Actors(colony, this.timeline);
    this.effects = new Effects(colony, this.timeline);
    this.ghost = new GhostFigures(colony);
    this.marks = new Marks(controller);
    this.labels = new Labels(overlay, controller, this.rig);
    const figures = new Group().add(this.actors, this.effects, this.marks, this.ghost);
    this.stage = new Stage(canvas, settings.get("quality") !== "low", this.terrain, figures);
    this.rig.lookAt(hexCentre(colony.seat.home));
    this.rig.step(Infinity);
    this.viewChanged();
    this.watchState(canvas);
    this.watchInput(canvas);
  }

  dispose(): void {
    this.life.abort();
    this.stage.dispose();
  }

  /** Where a tile is on the screen. */
  locate(tile: Hex): Pixel {
    return this.rig.project(groundAt(this.controller.colony, tile));
  }

  /** Changes the camera's course. */
  steer(change: (rig: Rig) => void): void {
    change(this.rig);
    this.invalidate();
  }

  private watchState(canvas: HTMLCanvasElement): void {
    const { controller } = this;
    const sizes = new ResizeObserver(() => {
      const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
      for (const part of [this.rig, this.stage, this.labels]) part.resize(width, height);
      this.invalidate();
    });
    sizes.observe(canvas);
    const stops = [
      () => sizes.disconnect(),
      settings.listen(() => this.invalidate()),
      controller.colony.match.changes.listen((changes) => this.viewChanged(changes)),
      controller.listen(() => this.marks.update(false) && this.invalidate()),
      controller.focus.listen((tile) => {
        const spot = groundAt(controller.colony, tile);
        if (!this.rig.showsWell(spot)) this.steer((rig) => rig.lookAt(spot));
      }),
    ];
    for (const stop of stops) this.life.signal.addEventListener("abort", stop);
    canvas.addEventListener("webglcontextrestored", () => this.invalidate());
  }

  private watchInput(canvas: HTMLCanvasElement): void {
    const { controller } = this;
    const { signal } = this.life;
    const pick = (at: Pixel): Hex =>
      this.rig.pick(at, (tile) => groundAt(controller.colony, tile).y);
    watchPointer(
      canvas,
      {
        point: (at) => controller.point(at && pick(at)),
        click: (at, shift) => controller.click(pick(at), shift),
        back: () => controller.cancel(),
        drag: (from, to) => this.steer((rig) => rig.drag(from, to)),
        turn: (pixels) => this.steer((rig) => rig.turn(-pixels / 200)),
        zoom: (factor) => this.steer((rig) => rig.zoom(factor)),
      },
      signal,
    );
    addEventListener(
      "keydown",
      (event) => isForGame(event) && this.press(bindingsOf(event.code)[0]),
      {
        signal,
      },
    );
    addEventListener("keyup", ({ code }) => this.held.delete(bindingsOf(code)[0] ?? "cancel"), {
      signal,
    });
    addEventListener("blur", () => this.held.clear(), { signal });
  }

  private press(binding: Binding | undefined): void {
    const home = hexCentre(this.controller.colony.seat.home);
    const moves: Partial<Record<Binding, (rig: Rig) => void>> = {
      turnLeft: (rig) => rig.turn(SIXTH),
      turnRight: (rig) => rig.turn(-SIXTH),
      zoomIn: (rig) => rig.zoom(1 / ZOOM_STEP),
      zoomOut: (rig) => rig.zoom(ZOOM_STEP),
      home: (rig) => rig.lookAt(home),
    };
    const move = binding && moves[binding];
    if (move) this.steer(move);
    else if (binding?.startsWith("pan")) this.steer(() => this.held.add(binding));
  }

  private viewChanged(changes?: Changes): void {
    this.terrain.touch(changes?.chunks);
    if (changes?.fresh) this.timeline.cues = [];
    this.follow(changes?.events ?? []);
    const now = performance.now();
    const cues = this.timeline.add(changes?.events ?? [], now);
    playSounds(cues.map(({ event, start }) => [event.name, start - now]));
    if (settings.get("reducedMotion")) this.timeline.cues = [];
    this.marks.update(true);
    this.invalidate();
  }

  /** Keeps in view some of a round's blows, or else the selected unit as it moves. */
  private follow(events: GameEvent[]): void {
    const { colony, selected } = this.controller;
    const round = events.some(({ name }) => name === "turn_began");
    const blows = events.filter(({ name }) => round && (name === "hurt" || name === "missed"));
    const steps = events.filter(
      ({ name, piece }) => !round && name === "moved" && piece === selected?.id,
    );
    const spots = [...blows, ...steps.slice(-1)].map(({ at }) => groundAt(colony, at));
    const [first] = spots;
    if (first && !spots.some((spot) => this.rig.showsWell(spot))) this.rig.lookAt(first);
  }

  private invalidate(): void {
    clearTimeout(this.idleTimer);
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      if (!this.life.signal.aborted) this.drawFrame(performance.now());
    });
  }

  private drawFrame(now: number): void {
    const motion = !settings.get("reducedMotion");
    const seconds = Math.min((now - this.lastFrame) / 1000, 0.25);
    const eased = motion ? seconds : Infinity;
    this.lastFrame = now;
    const gliding = this.moveCamera(seconds, eased);
    const playing = this.timeline.advance(now);
    this.darkness = MathUtils.damp(this.darkness, this.controller.colony.view.game.night, 4, eased);
    const rebuilt = this.terrain.update(this.rig.target);
    this.actors.update(motion ? now : 0, MathUtils.damp(0, 1, 18, eased));
    this.ghost.update(MathUtils.damp(0, 1, 6, eased));
    this.effects.update(now);
    this.stage.render(this.rig, this.darkness, rebuilt);
    this.labels.draw(this.actors.drawn, this.timeline, now);
    if (gliding || playing) this.invalidate();
    else if (motion) this.scheduleIdleFrame(now);
  }

  private moveCamera(seconds: number, eased: number): boolean {
    const axis = (less: Binding, more: Binding): number =>
      (Number(this.held.has(more)) - Number(this.held.has(less))) *
      PAN_PER_SECOND *
      Math.min(seconds, 0.1);
    this.rig.pan(axis("panLeft", "panRight"), axis("panUp", "panDown"));
    const gliding = this.rig.step(eased);
    const camera = JSON.stringify([this.rig.now, this.rig.camera.aspect]);
    if (camera !== this.cameraShown) this.notify();
    this.cameraShown = camera;
    return gliding || this.held.size > 0;
  }

  /** The browser's next frame comes when this one has been shown, which tells what it cost. */
  private scheduleIdleFrame(began: number): void {
    requestAnimationFrame(() => {
      const cost = performance.now() - began;
      clearTimeout(this.idleTimer);
      this.idleTimer = setTimeout(() => this.invalidate(), cost < SLOW_FRAME_MS ? 0 : cost * 4);
    });
  }
}
