/** The colours that carry meaning on the board, for each choice of the setting `palette`. */

import { settings } from "./settings";

export interface Signals {
  /** The players' teams, and then the wild. */
  teams: string[];
  neutral: string;
  friend: string;
  foe: string;
  selected: string;
  good: string;
  bad: string;
  /** A foe's sight. */
  wary: string;
  hint: string;
}

const STANDARD: Signals = {
  teams: [
    "#2f9bea",
    "#e8559b",
    "#8f62e8",
    "#18b89b",
    "#ff8a1e",
    "#f4f1e8",
    "#2f4cc9",
    "#7a4a21",
    "#e02d1b",
  ],
  neutral: "#a39c90",
  friend: "#f4fbff",
  foe: "#f0281a",
  selected: "#ffd21f",
  good: "#5cf06a",
  bad: "#ff4a33",
  wary: "#ff7a1f",
  hint: "#4df3ff",
};

/** Blue stands against vermilion, which all common kinds of colour blindness tell apart. */
const COLOUR_BLIND: Signals = {
  ...STANDARD,
  teams: [
    "#0072b2",
    "#cc79a7",
    "#f0e442",
    "#56b4e9",
    "#009e73",
    "#ffffff",
    "#332288",
    "#1a1a1a",
    "#d55e00",
  ],
  foe: "#3a0d00",
  good: "#4db8ff",
  bad: "#e05500",
  wary: "#5a2a82",
};

export function signals(): Signals {
  return settings.get("palette") === "colourBlind" ? COLOUR_BLIND : STANDARD;
}
