/**
 * The scene of a match. It draws a frame when something has changed, and none while the page is
 * hidden. Idle motion, such as wings and wind, is given only a small share of a slow machine's time.
 */

import { Group, MathUtils } from "three";
import type { Controller } from "../game/controller";
import { settings } from "../game/settings";
import { playSound } from "../game/sound";
import type { Changes } from "../game/view";
import type { Hex } from "../generated/schema";
import { Observable } from "../net/observable";
import { Actors } from "./actors";
import { Air } from "./air";
import { Atlas } from "./atlas";
import { Circuits } from "./circuits";
import { Effects, tremorOf } from "./effects";
import { Gadgets } from "./gadgets";
import { GhostFigures } from "./ghost";
import { groundAt } from "./ground";
import { Input } from "./input";
import { Labels } from "./labels";
import { Marks } from "./marks";
import { createMaterials, type Materials } from "./materials";
import { QUALITIES } from "./quality";
import { type Pixel, Rig } from "./rig";
import { Sky } from "./sky";
import { Stage } from "./stage";
import { Terrain } from "./terrain";
import { LINGER_MS, Timeline } from "./timeline";

const SLOW_FRAME_MS = 45;
const HURRY = 4;

/** Tells its listeners whenever the camera has moved. */
export class Board extends Observable {
  readonly rig: Rig;
  readonly atlas: Atlas;
  readonly stage: Stage;
  readonly ghost: GhostFigures;
  readonly marks: Marks;
  readonly timeline = new Timeline();

  private readonly quality = QUALITIES[settings.get("quality")];
  private readonly sky = new Sky(this.quality.shadows);
  private readonly materials: Materials;
  private readonly terrain: Terrain;
  private readonly air: Air;
  private readonly actors: Actors;
  private readonly circuits: Circuits;
  private readonly effects: Effects;
  private readonly gadgets: Gadgets;
  private readonly labels: Labels;
  private readonly input: Input;
  private readonly life = new AbortController();
  private cameraShown = "";
  /** Something has changed, and the next frame is not only for idle motion. */
  private invalid = true;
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
    const { quality, sky, timeline } = this;
    this.atlas = new Atlas(colony);
    this.rig = new Rig([colony.view.width, colony.view.height], this.atlas.known);
    this.materials = createMaterials(quality, { ...sky.uniforms, ...this.atlas.uniforms });
    const { atlas, rig, materials } = this;
    this.terrain = new Terrain(colony, atlas, materials, quality);
    this.air = new Air(colony, materials, quality);
    this.actors = new Actors(controller, timeline, rig, materials);
    this.circuits = new Circuits(colony, materials);
    this.effects = new Effects(colony, materials);
    this.gadgets = new Gadgets(colony, this.actors.flights, materials);
    this.ghost = new GhostFigures(colony, materials);
    this.marks = new Marks(controller, materials);
    this.labels = new Labels(overlay, controller, rig);
    this.input = new Input(controller, rig, timeline, () => this.invalidate());
    const figures = new Group().add(
      this.actors,
      this.circuits,
      this.effects,
      this.gadgets,
      this.marks,
      this.ghost,
      this.air,
    );
    this.stage = new Stage(canvas, quality, sky.sun, this.terrain, figures);
    this.resize(canvas);
    rig.standOff((colony.scenario.art?.distance ?? 100) / 100);
    this.input.helm.frameOpening();
    rig.step(Infinity);
    sky.uniforms.underground.value = Number(!!colony.scenario.art?.dark);
    sky.follow(colony.view.game, Infinity);
    this.viewChanged();
    this.watchState(canvas);
    this.input.watch(canvas, this.life.signal);
  }

  dispose(): void {
    this.life.abort();
    this.stage.dispose();
  }

  /** Where a tile is on the screen. */
  locate(tile: Hex): Pixel {
    return this.rig.project(groundAt(this.controller.colony, tile));
  }

  /** Changes the camera's course, for the player. */
  steer(change: (rig: Rig) => void): void {
    this.input.helm.letGo();
    change(this.rig);
    this.invalidate();
  }

  private watchState(canvas: HTMLCanvasElement): void {
    const { controller } = this;
    const { signal } = this.life;
    const sizes = new ResizeObserver(() => this.resize(canvas));
    sizes.observe(canvas);
    const stops = [
      () => sizes.disconnect(),
      settings.listen(() => this.marks.update(true) && this.invalidate()),
      controller.colony.match.changes.listen((changes) => this.viewChanged(changes)),
      controller.listen(() => this.marks.update(false) && this.invalidate()),
      controller.focus.listen((tile) => this.steer(() => this.input.helm.show(tile))),
    ];
    for (const stop of stops) signal.addEventListener("abort", stop);
    canvas.addEventListener("webglcontextrestored", () => this.viewChanged(), { signal });
    document.addEventListener("visibilitychange", () => this.invalidate(), { signal });
  }

  private resize({ clientWidth, clientHeight }: HTMLCanvasElement): void {
    const [width, height] = [clientWidth || 1, clientHeight || 1];
    const { viewport, pixelRatio } = this.materials.uniforms;
    for (const part of [this.rig, this.stage, this.labels]) part.resize(width, height);
    viewport.value.set(width, height);
    pixelRatio.value = this.stage.pixelRatio;
    this.cameraShown = "";
    this.invalidate();
  }

  /** Without `changes`, everything is drawn anew. */
  private viewChanged(changes?: Changes): void {
    const { timeline } = this;
    const { events = [], chunks, fresh } = changes ?? {};
    this.atlas.touch(fresh ? undefined : chunks);
    if (fresh || document.hidden) timeline.clear();
    this.input.helm.watch(events);
    if (!document.hidden) timeline.add(events);
    if (settings.get("reducedMotion")) timeline.skip();
    this.marks.update(true);
    this.invalidate();
  }

  private invalidate(): void {
    this.invalid = true;
    this.requestFrame();
  }

  /** The browser's next frame comes when the last one has been shown, which tells what that cost. */
  private requestFrame(): void {
    clearTimeout(this.idleTimer);
    this.frameRequest ||= requestAnimationFrame(() => {
      const now = performance.now();
      const cost = now - this.lastFrame;
      this.frameRequest = 0;
      if (this.life.signal.aborted || document.hidden) return;
      if (this.invalid || cost < SLOW_FRAME_MS) this.drawFrame(now);
      else this.idleTimer = setTimeout(() => this.invalidate(), cost * 4);
    });
  }

  private drawFrame(began: number): void {
    const { timeline } = this;
    const motion = !settings.get("reducedMotion");
    const seconds = Math.min((began - this.lastFrame) / 1000, 0.25);
    const eased = motion ? seconds : Infinity;
    this.lastFrame = began;
    this.invalid = false;
    this.play(motion);
    const [gliding, cameraMoved] = this.moveCamera(seconds, eased);
    const groundChanged = this.updateWorld(seconds, motion);
    const now = motion ? timeline.now : Infinity;
    const ease = MathUtils.damp(0, 1, 18 * timeline.speed, eased);
    const moment = { now, idle: motion ? began : 0, ease };
    this.actors.update(moment);
    this.circuits.update(this.actors.drawn, moment);
    this.ghost.update(MathUtils.damp(0, 1, 6, eased));
    this.effects.update(timeline.cues, now);
    this.gadgets.update(timeline.cues, now, motion ? began : 0);
    this.stage.render(this.rig, groundChanged || cameraMoved);
    this.labels.draw(this.actors.drawn, timeline, motion);
    const playing = timeline.cues.length > 0;
    const fading = groundChanged && motion;
    if (gliding || fading || this.terrain.unfinished || (playing && motion)) this.invalidate();
    else if (motion) this.requestFrame();
    else if (playing) this.idleTimer = setTimeout(() => this.invalidate(), LINGER_MS);
  }

  /** Lets the events whose time has come be heard and felt. */
  private play(motion: boolean): void {
    const { timeline, rig } = this;
    const { colony } = this.controller;
    const begun = timeline.advance();
    const hurry = this.input.held.has("hurry") ? HURRY : 1;
    timeline.speed = (settings.get("animationSpeed") / 100) * hurry;
    for (const event of begun) playSound(event);
    for (const event of motion ? begun : []) {
      const felt = event.name === "wave_landed" || rig.shows(groundAt(colony, event.at));
      if (felt) rig.shake(tremorOf(colony, event));
    }
  }

  private moveCamera(seconds: number, eased: number): [gliding: boolean, moved: boolean] {
    const { rig, input } = this;
    const { colony } = this.controller;
    const steered = input.helm.update(seconds, (id) => {
      const piece = colony.view.get("piece", id);
      const flying = Number.isFinite(eased) && this.actors.flights.spotOf(id);
      return flying || (piece && groundAt(colony, piece.at));
    });
    const gliding = rig.step(eased);
    const camera = String(rig.camera.matrixWorld.elements);
    const moved = camera !== this.cameraShown;
    this.cameraShown = camera;
    if (moved) {
      input.cameraMoved();
      this.notify();
    }
    return [gliding || steered, moved];
  }

  /** Returns whether the ground looks different, wind and clouds apart. */
  private updateWorld(seconds: number, motion: boolean): boolean {
    const { rig, sky, atlas, quality } = this;
    const eased = motion && quality.living ? seconds : Infinity;
    const { view } = this.controller.colony;
    // Pools, dunes and clouds join up across the borders of chunks.
    const chunks = [...new Set(atlas.paint().flatMap((chunk) => view.chunksAround(chunk)))];
    const changes = [
      atlas.fade(eased),
      sky.follow(view.game, eased),
      this.terrain.update(rig, chunks),
    ];
    if (Number.isFinite(eased)) sky.blow(seconds);
    if (quality.shadows > 0) sky.aim(rig);
    this.air.update(rig, chunks, motion);
    return changes.includes(true);
  }
}
