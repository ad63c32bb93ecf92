/** Tells clicks, taps and long presses from drags and pinches. */

import type { Pixel } from "./rig";

const DRAG_PIXELS = { mouse: 6, touch: 12 };
const LONG_PRESS_MS = 450;
const PIXELS_PER_RADIAN = 200;

export interface Gestures {
  /** A mouse or a pen is over a pixel, or has left. */
  point(at: Pixel | undefined): void;
  click(at: Pixel, shift: boolean): void;
  tap(at: Pixel): void;
  longPress(at: Pixel): void;
  back(): void;
  drag(from: Pixel, to: Pixel): void;
  swing(radians: number): void;
  wheel(factor: number, at: Pixel): void;
  /** Two fingers moved: the camera's distance changes by `factor`, and it turns by `radians`. */
  pinch(factor: number, radians: number): void;
}

const apart = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);
const midway = (a: Pixel, b: Pixel): Pixel => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const pixelOf = (event: MouseEvent): Pixel => ({ x: event.offsetX, y: event.offsetY });
const isFinger = (event: PointerEvent): boolean => event.pointerType === "touch";

function pinch(gestures: Gestures, still: Pixel, from: Pixel, to: Pixel): void {
  const angleOf = ({ x, y }: Pixel): number => Math.atan2(y - still.y, x - still.x);
  const twist = angleOf(to) - angleOf(from);
  const factor = Math.max(1, apart(from, still)) / Math.max(1, apart(to, still));
  gestures.drag(midway(from, still), midway(to, still));
  gestures.pinch(factor, Math.atan2(Math.sin(twist), Math.cos(twist)));
}

export function watchPointer(surface: HTMLElement, gestures: Gestures, signal: AbortSignal): void {
  const held = new Map<number, Pixel>();
  let state: "pressing" | "dragging" | "explained" = "pressing";
  let timer = 0;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => surface.addEventListener(type, listener, { signal, passive: false });
  const release = ({ pointerId }: PointerEvent): boolean => {
    clearTimeout(timer);
    return held.delete(pointerId);
  };

  on("pointerdown", (event) => {
    const at = pixelOf(event);
    surface.setPointerCapture(event.pointerId);
    held.set(event.pointerId, at);
    state = held.size > 1 ? "dragging" : "pressing";
    clearTimeout(timer);
    if (!isFinger(event)) return;
    timer = setTimeout(() => {
      if (state !== "pressing") return;
      state = "explained";
      gestures.longPress(at);
    }, LONG_PRESS_MS);
  });
  on("pointermove", (event) => {
    const [from, to] = [held.get(event.pointerId), pixelOf(event)];
    if (!from) return gestures.point(to);
    if (apart(from, to) > DRAG_PIXELS[isFinger(event) ? "touch" : "mouse"]) state = "dragging";
    if (state !== "dragging") return;
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    if (other) pinch(gestures, other, from, to);
    else if (event.buttons & 2) gestures.swing((from.x - to.x) / PIXELS_PER_RADIAN);
    else gestures.drag(from, to);
    held.set(event.pointerId, to);
  });
  on("pointerup", (event) => {
    if (!release(event) || state !== "pressing") return;
    if (isFinger(event)) gestures.tap(pixelOf(event));
    else if (event.button === 0) gestures.click(pixelOf(event), event.shiftKey);
    else if (event.button === 2) gestures.back();
  });
  on("pointercancel", release);
  on("pointerleave", (event) => isFinger(event) || gestures.point(undefined));
  on("contextmenu", (event) => event.preventDefault());
  // The middle button would start the browser's own scrolling.
  on("mousedown", (event) => event.button === 1 && event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    const pixels =
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    gestures.wheel(Math.exp(pixels / 800), pixelOf(event));
  });
}
