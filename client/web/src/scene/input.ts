/** Hands the board's keys and gestures to the controller, the camera and the animation. */

import type { Controller } from "../game/controller";
import { hexAdd, hexAt, hexRotate } from "../game/hex";
import { type Binding, bindingsOf, isForGame } from "../game/keys";
import { Replay } from "../game/replay";
import type { Hex } from "../generated/schema";
import { groundAt, SIXTH } from "./ground";
import { Helm } from "./helm";
import { watchPointer } from "./pointer";
import type { Pixel, Rig } from "./rig";
import type { Timeline } from "./timeline";

/** The step of each arrow from an even and from an odd row, so that a column is kept. */
const ARROWS: Partial<Record<Binding, [even: Hex, odd: Hex]>> = {
  cursorLeft: [
    [-1, 0],
    [-1, 0],
  ],
  cursorRight: [
    [1, 0],
    [1, 0],
  ],
  cursorUp: [
    [1, -1],
    [0, -1],
  ],
  cursorDown: [
    [0, 1],
    [-1, 1],
  ],
};
const HELD: Binding[] = ["panUp", "panLeft", "panDown", "panRight", "hurry"];
const REPEATING: Binding[] = ["zoomIn", "zoomOut"];
/** In the camera's distances: how far from the middle the keyboard's cursor can go. */
const CURSOR_SLACK = 0.16;

export class Input {
  readonly held = new Set<Binding>();
  readonly helm: Helm;
  private mouse?: Pixel;

  /** `changed` is called whenever a frame is needed. */
  constructor(
    private readonly controller: Controller,
    private readonly rig: Rig,
    private readonly timeline: Timeline,
    private readonly changed: () => void,
  ) {
    this.helm = new Helm(controller, rig, this.held);
  }

  watch(canvas: HTMLCanvasElement, signal: AbortSignal): void {
    const { controller, rig, helm } = this;
    const steering =
      <Values extends unknown[]>(steer: (...values: Values) => void) =>
      (...values: Values): void => {
        steer(...values);
        this.changed();
      };
    watchPointer(
      canvas,
      {
        point: (at) => this.point(at),
        click: (at, shift) => controller.click(this.pick(at), shift),
        tap: (at) => controller.tap(this.pick(at)),
        longPress: (at) => controller.point(this.pick(at), "press"),
        back: () => controller.cancel(),
        drag: steering((from, to) => {
          this.mouse &&= to;
          helm.letGo();
          rig.drag(from, to);
        }),
        swing: steering((radians) => helm.swing(radians)),
        wheel: steering((factor, at) => helm.wheel(factor, at)),
        pinch: steering((factor, radians) => {
          rig.zoom(factor);
          rig.turn(radians);
        }),
      },
      signal,
    );
    const release = ({ code }: KeyboardEvent): void => {
      for (const binding of bindingsOf(code)) this.held.delete(binding);
    };
    addEventListener("keydown", (event) => this.press(event), { signal });
    addEventListener("keyup", release, { signal });
    addEventListener("blur", () => this.held.clear(), { signal });
  }

  /** Another tile may have come under a mouse that lay still. */
  cameraMoved(): void {
    const { controller, mouse } = this;
    if (mouse && controller.pointer === "mouse") controller.point(this.pick(mouse), "mouse");
  }

  private pick(at: Pixel): Hex {
    return this.rig.pick(at, (tile) => groundAt(this.controller.colony, tile).y);
  }

  private point(at: Pixel | undefined): void {
    this.mouse = at;
    if (at || this.controller.pointer === "mouse")
      this.controller.point(at && this.pick(at), "mouse");
    if (this.helm.nearEdge(at)) this.changed();
  }

  private press(event: KeyboardEvent): void {
    if (!isForGame(event)) return;
    for (const binding of bindingsOf(event.code)) {
      const action = this.actionOf(binding, event.shiftKey);
      if (!action) continue;
      event.preventDefault();
      if (!event.repeat || ARROWS[binding] || REPEATING.includes(binding)) action();
      this.changed();
    }
  }

  private actionOf(binding: Binding, shift: boolean): (() => void) | undefined {
    const { controller } = this;
    const steps = ARROWS[binding];
    if (steps) return () => this.moveCursor((from) => this.stepFrom(from, steps));
    if (HELD.includes(binding)) return () => this.held.add(binding);
    if (binding === "nextFoe") return () => this.moveCursor((from) => this.foeAfter(from));
    if (binding === "skipAnimation") return () => this.timeline.skip();
    if (binding !== "confirm") return this.helm.keys[binding];
    return controller.colony.match instanceof Replay ? undefined : () => controller.confirm(shift);
  }

  /** With no cursor, it starts from the selected piece, or else from the middle of the screen. */
  private moveCursor(next: (from: Hex) => Hex): void {
    const { controller, rig } = this;
    // A button that kept the focus would take the key that confirms.
    (document.activeElement as HTMLElement | null)?.blur();
    controller.moveCursor((cursor) => {
      const from = cursor ?? controller.selected?.at ?? hexAt(rig.now.x, rig.now.z);
      const to = [next(from)].find((tile) => controller.colony.view.holds(tile)) ?? from;
      this.helm.letGo();
      rig.tow(groundAt(controller.colony, to), CURSOR_SLACK);
      this.changed();
      return to;
    });
  }

  /** The arrows go by the screen, however the map is turned. */
  private stepFrom(from: Hex, [even, odd]: [Hex, Hex]): Hex {
    const sixths = ((Math.round(-this.rig.now.yaw / SIXTH) % 6) + 6) % 6;
    const [, row] = hexRotate(from, (6 - sixths) % 6);
    return hexAdd(from, hexRotate(row % 2 === 0 ? even : odd, sixths));
  }

  private foeAfter(from: Hex): Hex {
    const { colony } = this.controller;
    const foes = colony.foesInSight;
    const here = foes.find((foe) => colony.piecesAt(from).includes(foe));
    return (foes[here ? foes.indexOf(here) + 1 : 0] ?? foes[0])?.at ?? from;
  }
}
