/** Tells clicks from drags, for a mouse, a pen or fingers. */

import type { Pixel } from "./rig";

const DRAG_PIXELS = 6;

export interface Gestures {
  point(at: Pixel | undefined): void;
  click(at: Pixel, shift: boolean): void;
  back(): void;
  drag(from: Pixel, to: Pixel): void;
  turn(pixels: number): void;
  zoom(factor: number): void;
}

const apart = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);
const pixelOf = (event: MouseEvent): Pixel => ({ x: event.offsetX, y: event.offsetY });

export function watchPointer(surface: HTMLElement, gestures: Gestures, signal: AbortSignal): void {
  const held = new Map<number, Pixel>();
  let dragging = false;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => surface.addEventListener(type, listener, { signal, passive: false });

  on("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
    dragging = held.size > 1;
  });
  on("pointermove", (event) => {
    const [from, to] = [held.get(event.pointerId), pixelOf(event)];
    if (!from) return gestures.point(to);
    dragging ||= apart(from, to) > DRAG_PIXELS;
    if (!dragging) return;
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    if (other) gestures.zoom(apart(from, other) / Math.max(1, apart(to, other)));
    else if (event.buttons & 2) gestures.turn(to.x - from.x);
    else gestures.drag(from, to);
    held.set(event.pointerId, to);
  });
  on("pointerup", (event) => {
    if (!held.delete(event.pointerId) || dragging) return;
    if (event.button === 0) gestures.click(pixelOf(event), event.shiftKey);
    else if (event.button === 2) gestures.back();
  });
  on("pointercancel", (event) => held.delete(event.pointerId));
  on("pointerleave", () => gestures.point(undefined));
  on("contextmenu", (event) => event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    const pixels =
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    gestures.zoom(Math.exp(pixels / 800));
  });
}
