/**
 * Decides whose tip is on show: that of the element under the mouse, with the keyboard's focus, or
 * under a finger that is held still. One at a time, and the innermost where they nest.
 */

const LONG_PRESS_MS = 450;

const owners = new WeakMap<Element, (shown: boolean) => void>();
let current: Element | undefined;
let pressTimer = 0;
/** The finger that is down has asked for a tip, so lifting it must press nothing. */
let held = false;

export function ownTip(owner: Element, setShown: (shown: boolean) => void): () => void {
  owners.set(owner, setShown);
  return () => owners.delete(owner);
}

function ownerAt(target: EventTarget | null): Element | undefined {
  let element = target instanceof Element ? target : null;
  while (element && !owners.has(element)) element = element.parentElement;
  return element ?? undefined;
}

function show(owner?: Element): void {
  if (owner === current) return;
  if (current) owners.get(current)?.(false);
  current = owner;
  if (owner) owners.get(owner)?.(true);
}

function press({ target, pointerType }: PointerEvent): void {
  const owner = ownerAt(target);
  const isControl = !!owner?.closest("button, a, summary");
  held = false;
  clearTimeout(pressTimer);
  // What does nothing when it is pressed has no need of a long press.
  show(isControl ? undefined : owner);
  if (pointerType !== "touch" || !isControl) return;
  pressTimer = setTimeout(() => {
    held = true;
    show(owner);
  }, LONG_PRESS_MS);
}

function swallowIfHeld(event: Event): void {
  if (!held) return;
  event.preventDefault();
  event.stopPropagation();
}

function followMouse({ pointerType, relatedTarget, target, type }: PointerEvent): void {
  if (pointerType !== "touch") show(ownerAt(type === "pointerout" ? relatedTarget : target));
}

function followFocus({ target, type }: FocusEvent): void {
  if (type === "focusout" && target === current) show();
  else if (target instanceof Element && target.matches(":focus-visible")) show(ownerAt(target));
}

function type({ key }: KeyboardEvent): void {
  held = false;
  if (key === "Escape") show();
}

addEventListener("pointerdown", press, true);
addEventListener("pointerup", () => clearTimeout(pressTimer), true);
addEventListener("pointercancel", () => clearTimeout(pressTimer), true);
addEventListener("click", swallowIfHeld, true);
addEventListener("contextmenu", swallowIfHeld, true);
addEventListener("pointerover", followMouse);
addEventListener("pointerout", followMouse);
addEventListener("focusin", followFocus);
addEventListener("focusout", followFocus);
addEventListener("keydown", type);
