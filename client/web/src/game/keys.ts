/** The keyboard's bindings, by KeyboardEvent.code, so that WASD sits well on any layout. */

export const BINDINGS = {
  panUp: ["KeyW"],
  panLeft: ["KeyA"],
  panDown: ["KeyS"],
  panRight: ["KeyD"],
  turnLeft: ["KeyQ"],
  turnRight: ["KeyE"],
  zoomIn: ["Equal", "NumpadAdd"],
  zoomOut: ["Minus", "NumpadSubtract"],
  cursorUp: ["ArrowUp"],
  cursorLeft: ["ArrowLeft"],
  cursorDown: ["ArrowDown"],
  cursorRight: ["ArrowRight"],
  confirm: ["Space"],
  nextFoe: ["KeyV"],
  overview: ["KeyM"],
  hurry: ["KeyZ"],
  skipAnimation: ["KeyX"],
  home: ["KeyH"],
  rotate: ["KeyR"],
  nextIdle: ["KeyN"],
  build: ["KeyB"],
  train: ["KeyT"],
  research: ["KeyL"],
  undo: ["KeyU"],
  endTurn: ["Enter", "NumpadEnter"],
  skipTurns: ["KeyF"],
  chat: ["KeyC"],
  ping: ["KeyG"],
  restart: ["Backspace"],
  play: ["Space"],
  stepBack: ["Comma"],
  stepOn: ["Period"],
  turnBack: ["BracketLeft"],
  turnOn: ["BracketRight"],
  help: ["Slash", "F1"],
  cancel: ["Escape"],
} as const;

export type Binding = keyof typeof BINDINGS;

const KEYCAPS: Record<string, string> = {
  Escape: "Esc",
  Equal: "+",
  Minus: "−",
  Slash: "?",
  Backspace: "⌫",
  Comma: ",",
  Period: ".",
  BracketLeft: "[",
  BracketRight: "]",
};

/** The bound key as it is printed on a keycap. */
export function keycap(binding: Binding): string {
  return BINDINGS[binding][0].replace(/^Key/, "").replace(/.+/, (code) => KEYCAPS[code] ?? code);
}

/** A key has two bindings only if one is for matches and the other for replays. */
export function bindingsOf(code: string): Binding[] {
  return (Object.keys(BINDINGS) as Binding[]).filter((name) =>
    BINDINGS[name].some((bound) => bound === code),
  );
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
