/** The player's preferences, kept between visits. */

import { Observable } from "../net/observable";
import { browserLanguage, LANGUAGES } from "../text/languages";

const ITEM = "skep.settings";

export type Spec =
  | { type: "switch"; initial(): boolean }
  | { type: "percent"; least: number; most: number; initial(): number }
  | { type: "choice"; choices: readonly string[]; initial(): string };

const toggle = (initial: () => boolean) => ({ type: "switch", initial }) as const;
const percent = (least: number, most: number, usual: number) =>
  ({ type: "percent", least, most, initial: (): number => usual }) as const;
const choice = <const Choice extends string>(choices: readonly Choice[], initial: () => Choice) =>
  ({ type: "choice", choices, initial }) as const;

let accelerated: boolean | undefined;

/** Asked once, because a browser allows a page only a few WebGL contexts. */
function hasGraphicsCard(): boolean {
  const options = { failIfMajorPerformanceCaveat: true };
  accelerated ??= document.createElement("canvas").getContext("webgl2", options) !== null;
  return accelerated;
}

export const SETTINGS = {
  language: choice(LANGUAGES, browserLanguage),
  palette: choice(["standard", "colourBlind"], () => "standard"),
  quality: choice(["low", "medium", "high"], () => (hasGraphicsCard() ? "high" : "low")),
  reducedMotion: toggle(() => matchMedia("(prefers-reduced-motion: reduce)").matches),
  animationSpeed: percent(50, 400, 100),
  volume: percent(0, 100, 80),
  effectsVolume: percent(0, 100, 100),
  musicVolume: percent(0, 100, 60),
  panSpeed: percent(25, 300, 100),
  turnSpeed: percent(25, 300, 100),
  zoomSpeed: percent(25, 300, 100),
  edgePan: toggle(() => true),
  follow: toggle(() => true),
} satisfies Record<string, Spec>;

export type Setting = keyof typeof SETTINGS;

/** Where the settings screen shows each. */
export const SETTING_GROUPS = {
  general: ["language", "palette", "quality", "reducedMotion", "animationSpeed"],
  sound: ["volume", "effectsVolume", "musicVolume"],
  camera: ["panSpeed", "turnSpeed", "zoomSpeed", "edgePan", "follow"],
} as const satisfies Record<string, readonly Setting[]>;

export type SettingGroup = keyof typeof SETTING_GROUPS;
export type Value<Name extends Setting> = ReturnType<(typeof SETTINGS)[Name]["initial"]>;

function fits(spec: Spec, value: unknown): boolean {
  if (spec.type === "switch") return typeof value === "boolean";
  if (spec.type === "choice") return spec.choices.includes(value as string);
  return typeof value === "number" && value >= spec.least && value <= spec.most;
}

/** A stored value that does not fit its setting gives the default. */
function load(name: Setting): unknown {
  const spec: Spec = SETTINGS[name];
  const text = localStorage.getItem(`${ITEM}.${name}`) ?? "";
  const value = { choice: text, switch: text === "true", percent: Number(text) }[spec.type];
  return String(value) === text && fits(spec, value) ? value : spec.initial();
}

class Settings extends Observable {
  private readonly values = new Map<Setting, unknown>();

  get<Name extends Setting>(name: Name): Value<Name> {
    if (!this.values.has(name)) this.values.set(name, load(name));
    return this.values.get(name) as Value<Name>;
  }

  set<Name extends Setting>(name: Name, value: Value<Name>): void {
    this.values.set(name, value);
    localStorage.setItem(`${ITEM}.${name}`, String(value));
    this.notify();
  }

  /** A default is not stored, so it goes on following the browser's own preferences. */
  reset(names: readonly Setting[]): void {
    for (const name of names) localStorage.removeItem(`${ITEM}.${name}`);
    this.reload();
  }

  /** Takes up what another tab has stored. */
  reload(): void {
    this.values.clear();
    this.notify();
  }
}

export const settings = new Settings();
