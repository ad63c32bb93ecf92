/**
 * What is printed on each key. A code names a place on a US keyboard, where another layout has
 * another letter. Only some browsers tell the layout, so it is also learnt from the keys pressed.
 */

import { Observable } from "../net/observable";
import { isTextKey, t } from "../text/text";

const ITEM = "skep.keycap";

const US_SIGNS: Record<string, string> = {
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  IntlBackslash: "<",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
};

/** By code, or by the key's character where the sign above it says more. */
const SYMBOLS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowRight: "→",
  Backspace: "⌫",
  Escape: "Esc",
  Add: "+",
  Subtract: "−",
  Multiply: "×",
  Divide: "÷",
  Decimal: ".",
  "=": "+",
  "-": "−",
  "/": "?",
};

/** Tells when a key has turned out to bear another character. */
export const layout = new Observable();

/** Undefined for a key that is the same on every layout. */
function usCharacter(code: string): string | undefined {
  return /^Key([A-Z])$/.exec(code)?.[1] ?? US_SIGNS[code];
}

function characterOf(code: string): string | undefined {
  return localStorage.getItem(`${ITEM}.${code}`) ?? usCharacter(code);
}

export function labelOf(code: string): string {
  const named = `keycap.${code}`;
  if (isTextKey(named)) return t(named);
  if (code.startsWith("Numpad")) return t("keycap.numpad", { key: labelOf(code.slice(6)) });
  const name = characterOf(code) ?? code.replace(/^Digit/, "");
  return SYMBOLS[name] ?? name;
}

function learn(code: string, typed: string): void {
  // The capital of ß is two letters.
  const character = typed.toUpperCase().length === 1 ? typed.toUpperCase() : typed;
  if (!usCharacter(code) || character.length !== 1 || character === characterOf(code)) return;
  localStorage.setItem(`${ITEM}.${code}`, character);
  layout.notify();
}

/** Learns the layout from now on, until the signal. */
export function watchLayout(signal: AbortSignal): void {
  const press = (event: KeyboardEvent): void => {
    const held = ["Shift", "Alt", "AltGraph", "Control", "Meta"];
    // What is typed into a field may come from an input method, and not from the key.
    const typing = (event.target as Element).matches?.("input, textarea");
    if (!typing && !held.some((key) => event.getModifierState(key))) learn(event.code, event.key);
  };
  addEventListener("keydown", press, { signal, capture: true });
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  keyboard?.getLayoutMap().then(
    (map) => {
      for (const [code, typed] of map) learn(code, typed);
    },
    // A page in a frame may not ask, and learns from the keys pressed.
    () => {},
  );
}
