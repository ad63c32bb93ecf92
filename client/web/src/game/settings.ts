/** The player's preferences, kept between visits. */

import { Observable } from "../net/observable";

const ITEM = "skep.settings";

function hasGraphicsCard(): boolean {
  const options = { failIfMajorPerformanceCaveat: true };
  return document.createElement("canvas").getContext("webgl2", options) !== null;
}

const DEFAULTS = {
  /** Shadows, smooth edges and the screen's full resolution. */
  fineGraphics: hasGraphicsCard,
  sound: () => true,
  motion: () => !matchMedia("(prefers-reduced-motion: reduce)").matches,
};

export type Setting = keyof typeof DEFAULTS;
export const SETTINGS = Object.keys(DEFAULTS) as Setting[];

class Settings extends Observable {
  private readonly values: Partial<Record<Setting, boolean>> = {};

  get(name: Setting): boolean {
    if (this.values[name] === undefined) {
      const stored = localStorage.getItem(`${ITEM}.${name}`);
      this.values[name] = stored === null ? DEFAULTS[name]() : stored === "true";
    }
    return this.values[name];
  }

  set(name: Setting, value: boolean): void {
    this.values[name] = value;
    localStorage.setItem(`${ITEM}.${name}`, String(value));
    this.notify();
  }
}

export const settings = new Settings();
