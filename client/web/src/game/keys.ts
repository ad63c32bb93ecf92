/**
 * The keyboard's bindings, which the player can change and which are kept between visits. Keys go
 * by KeyboardEvent.code, so that WASD sits well on any layout.
 */

import { Observable } from "../net/observable";
import { labelOf } from "./keycaps";

const ITEM = "skep.keys";

export const KEYS_PER_BINDING = 2;

/** The default keys, in the groups and the order of the settings screen. */
export const KEY_GROUPS = {
  camera: {
    panUp: ["KeyW"],
    panLeft: ["KeyA"],
    panDown: ["KeyS"],
    panRight: ["KeyD"],
    turnLeft: ["KeyQ"],
    turnRight: ["KeyE"],
    zoomIn: ["Equal", "NumpadAdd"],
    zoomOut: ["Minus", "NumpadSubtract"],
    overview: ["KeyM"],
    home: ["KeyH"],
  },
  board: {
    cursorUp: ["ArrowUp"],
    cursorLeft: ["ArrowLeft"],
    cursorDown: ["ArrowDown"],
    cursorRight: ["ArrowRight"],
    nextIdle: ["KeyN"],
    nextFoe: ["KeyV"],
    hurry: ["KeyZ"],
    skipAnimation: ["KeyX"],
    colony: ["KeyJ"],
    log: ["KeyI"],
    cancel: ["Escape"],
    help: ["Slash", "F1"],
  },
  orders: {
    confirm: ["Space"],
    build: ["KeyB"],
    train: ["KeyT"],
    research: ["KeyL"],
    rotate: ["KeyR"],
    undo: ["KeyU"],
    endTurn: ["Enter", "NumpadEnter"],
    skipTurns: ["KeyF"],
    chat: ["KeyC"],
    ping: ["KeyG"],
    restart: ["Backspace"],
  },
  choices: {
    choice1: ["Digit1"],
    choice2: ["Digit2"],
    choice3: ["Digit3"],
    choice4: ["Digit4"],
    choice5: ["Digit5"],
    choice6: ["Digit6"],
    choice7: ["Digit7"],
    choice8: ["Digit8"],
    choice9: ["Digit9"],
  },
  replay: {
    play: ["Space"],
    stepBack: ["Comma"],
    stepOn: ["Period"],
    turnBack: ["BracketLeft"],
    turnOn: ["BracketRight"],
  },
} satisfies Record<string, Record<string, string[]>>;

export type KeyGroup = keyof typeof KEY_GROUPS;
export type Binding = { [Group in KeyGroup]: keyof (typeof KEY_GROUPS)[Group] }[KeyGroup];

/** The default keys of each binding. */
export const BINDINGS: Record<Binding, string[]> = Object.assign({}, ...Object.values(KEY_GROUPS));

/** The bindings that take a numbered choice, by its place from 0. */
export const CHOICES = Object.keys(KEY_GROUPS.choices) as Binding[];

const ALL = Object.keys(BINDINGS) as Binding[];

/** These move the focus, are held with other keys, or belong to the browser. */
const RESERVED = /^(Tab|(Shift|Control|Alt|Meta|OS)(Left|Right)|CapsLock|F5|F11|F12|Unidentified)$/;

export function canBind(code: unknown): code is string {
  return typeof code === "string" && /^[A-Z]\w{1,23}$/.test(code) && !RESERVED.test(code);
}

/** A replay takes no orders, so its keys may be those of orders. No others can share a key. */
function clash(one: Binding, other: Binding): boolean {
  const apart = (a: Binding, b: Binding): boolean =>
    a in KEY_GROUPS.replay && (b in KEY_GROUPS.orders || b in KEY_GROUPS.choices);
  return one !== other && !apart(one, other) && !apart(other, one);
}

/** What is stored, less whatever is not a binding with a list of keys. */
function storedKeys(): [Binding, string[]][] {
  try {
    const stored = JSON.parse(localStorage.getItem(ITEM) ?? "{}");
    return ALL.filter((binding) => Array.isArray(stored[binding])).map((binding) => [
      binding,
      stored[binding].filter(canBind).slice(0, KEYS_PER_BINDING),
    ]);
  } catch {
    return [];
  }
}

/** A binding that had to give a key up, and the one that it got in exchange, if any. */
export interface Displaced {
  binding: Binding;
  exchange?: string;
}

/** No two bindings that clash ever have the same key. */
class Keymap extends Observable {
  private loaded?: Record<Binding, string[]>;

  keysOf(binding: Binding): readonly string[] {
    return this.keys[binding];
  }

  isDefault(binding: Binding): boolean {
    return String(this.keys[binding]) === String(BINDINGS[binding]);
  }

  /** Whoever had the key gets the one that it replaces, where that is free for them. */
  bind(binding: Binding, slot: number, code: string): Displaced[] {
    const old = this.keys[binding][slot];
    const holders = this.holders(binding, code);
    const own = this.keys[binding].map((key) => (key === code && old ? old : key));
    own.splice(slot, 1, code);
    this.keys[binding] = [...new Set(own)];
    const displaced = holders.map((holder) => {
      const isFree = old && !this.keys[holder].includes(old) && !this.holders(holder, old).length;
      const exchange = isFree ? old : undefined;
      this.keys[holder] = this.keys[holder].flatMap((key) =>
        key === code ? (exchange ?? []) : key,
      );
      return { binding: holder, exchange };
    });
    this.save();
    return displaced;
  }

  unbind(binding: Binding, slot: number): void {
    this.keys[binding] = this.keys[binding].filter((_, place) => place !== slot);
    this.save();
  }

  /** Gives one binding its default keys back. */
  restore(binding: Binding): Displaced[] {
    const displaced = BINDINGS[binding].flatMap((code, slot) => this.bind(binding, slot, code));
    this.keys[binding] = BINDINGS[binding];
    this.save();
    return displaced;
  }

  reset(): void {
    localStorage.removeItem(ITEM);
    this.reload();
  }

  /** Takes up what another tab has stored. */
  reload(): void {
    this.loaded = undefined;
    this.notify();
  }

  private get keys(): Record<Binding, string[]> {
    if (this.loaded) return this.loaded;
    this.loaded = { ...BINDINGS };
    // The player's choice wins over a default that a later version has given to the same key.
    for (const [binding, codes] of storedKeys()) {
      for (const other of ALL.filter((name) => clash(binding, name)))
        this.loaded[other] = this.loaded[other].filter((code) => !codes.includes(code));
      this.loaded[binding] = [...new Set(codes)];
    }
    return this.loaded;
  }

  private holders(binding: Binding, code: string): Binding[] {
    return bindingsOf(code).filter((other) => clash(binding, other));
  }

  private save(): void {
    const changed = ALL.filter((binding) => !this.isDefault(binding));
    const entries = changed.map((binding) => [binding, this.keys[binding]]);
    localStorage.setItem(ITEM, JSON.stringify(Object.fromEntries(entries)));
    this.notify();
  }
}

export const keymap = new Keymap();

/** The first of a binding's keys as it is printed on a keycap, or "" if it has none. */
export function keycap(binding: Binding): string {
  const [code] = keymap.keysOf(binding);
  return code ? labelOf(code) : "";
}

/** The keycap of the numbered choice at a place, from 0, or "" if it has no key. */
export function choiceKeycap(place: number): string {
  const binding = CHOICES[place];
  return binding ? keycap(binding) : "";
}

/** The place, from 0, of the numbered choice that a key takes, or else -1. */
export function choiceOf(code: string): number {
  return CHOICES.findIndex((binding) => keymap.keysOf(binding).includes(code));
}

/** A key has two bindings only if the first is for matches and the second for replays. */
export function bindingsOf(code: string): Binding[] {
  return ALL.filter((binding) => keymap.keysOf(binding).includes(code));
}

/** Whether a key press is for the game, and not for the browser, a field or a focused control. */
export function isForGame(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const target = event.target as Element;
  if (document.querySelector("dialog[open]")) return false;
  if (event.code === "Escape") return true;
  if (target.closest("input, select, textarea")) return false;
  return !["Enter", " "].includes(event.key) || !target.closest("button, a, summary");
}
