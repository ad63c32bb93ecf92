/** Line drawings on a 24 x 24 grid. Art names one by its key, and so does a command by its name. */

const circle = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

const DRAWINGS = {
  arrow: "M3 12h17M14 6l6 6-6 6",
  bee: `M5 15a7 5 0 1 0 14 0a7 5 0 1 0-14 0zM10 10.5v9M14 10.5v9M11 10C5 8 7 2 11 5zM13 10c6-2 4-8 0-5zM5 15H2`,
  bolt: "M4 20L19 5M12 4l8 0 0 8zM4 15v5h5",
  bomb: `${circle(10, 14, 7)}M15 9l3-3M20 2v1M22 6h-1M17 3l.5.5`,
  brush: "M20 3l1 1-8 11-4-4zM8 14c-4 0-2 5-5 6 5 2 9 0 8-3z",
  card: "M6 3h12v18H6zM12 8l3 4-3 4-3-4z",
  check: "M4 13l5 5L20 6",
  clock: `${circle(12, 12, 9)}M12 7v5l4 2`,
  cross: "M6 6l12 12M18 6L6 18",
  crown: "M4 19L3 7l5 5 4-8 4 8 5-5-1 12z",
  dagger: "M21 3l-2 7-7 6-4-4 6-7zM6 11l7 7M9 15l-5 5",
  download: "M12 3v12M7 11l5 5 5-5M4 20h16",
  drop: "M12 3c4 5 7 8 7 12a7 6.5 0 0 1-14 0c0-4 3-7 7-12z",
  egg: "M12 3c4 0 7 7 7 11a7 7 0 0 1-14 0c0-4 3-11 7-11z",
  eye: `M2 12c5-9 15-9 20 0-5 9-15 9-20 0z${circle(12, 12, 2.5)}`,
  fangs: "M3 6h18l-3 13-3-9H9l-3 9z",
  fist: "M6 7h13v9l-4 4H8l-4-6v-3h2zM10 7v5M14.5 7v5",
  flag: "M5 21V3M5 4h14l-3 4 3 5H5z",
  flame: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 3-6l2 3c2-3 1-6 2-10z",
  flask: "M9 3h6M10 3v6L4 20h16L14 9V3M7 15h10",
  flower: `${circle(12, 6, 3.5)}${circle(18, 12, 3.5)}${circle(12, 18, 3.5)}${circle(6, 12, 3.5)}`,
  gem: "M7 4h10l5 6-10 11L2 10zM2 10h20",
  gift: "M4 9h16v12H4zM12 9v12M12 9C5 9 7 1 12 7c5-6 7 2 0 2",
  grains: `${circle(12, 7, 3.5)}${circle(6.5, 16, 3.5)}${circle(17.5, 16, 3.5)}`,
  hammer: "M13 3l8 8-4 4-8-8zM12 12l-8 8",
  heart: "M12 20C-3 11 6 0 12 8c6-8 15 3 0 12z",
  hex: "M12 2l9 5v10l-9 5-9-5V7z",
  horn: "M3 10l13-6v16L3 14zM20 9v6M7 16l1 5",
  house: "M3 12l9-9 9 9h-3v9H6v-9z",
  jar: "M8 3h8v4c6 4 4 14 0 14H8C4 21 2 11 8 7zM5 13h14",
  leaf: "M5 19C2 8 10 4 21 3c0 12-6 18-16 16zM3 21L14 10",
  loop: "M4 11V7h15M16 4l3 3-3 3M20 13v4H5M8 14l-3 3 3 3",
  menu: "M4 6h16M4 12h16M4 18h16",
  moon: "M20 14A9 9 0 1 1 10 3a8 8 0 0 0 10 11z",
  peak: "M2 20L9 6l4 7 3-4 6 11z",
  people: `${circle(9, 7, 3.5)}M2 20c0-8 14-8 14 0zM16 4c4 1 4 6 0 7M19 14c2 1 3 3 3 6`,
  pin: `M12 22C1 10 6 2 12 2s11 8 0 20z${circle(12, 9, 2)}`,
  plus: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  shield: "M12 2l8 3c0 9-2 14-8 17C6 19 4 14 4 5z",
  shock: "M14 2L4 14h7l-1 8 10-12h-7z",
  skip: "M3 5l9 7-9 7zM12 5l9 7-9 7z",
  slash: "M3 20C14 19 19 13 20 3c4 12-4 20-17 17zM5 13c5-1 7-4 8-8",
  smoke: "M7 19c-6 0-6-8 0-8 0-8 11-8 11-1 6 1 5 9-1 9z",
  snow: "M12 2v20M3 7l18 10M21 7L3 17M9 4l3 3 3-3M9 20l3-3 3 3",
  spark: "M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z",
  star: "M12 2l3 7 7 .5-5.5 5 2 7-6.5-4-6.5 4 2-7L2 9.5 9 9z",
  sting: "M21 3L10 18l-4-4zM7 17l-4 4",
  sun: `${circle(12, 12, 4.5)}M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M19 5l-1.5 1.5M5 19l1.5-1.5M19 19l-1.5-1.5`,
  target: `${circle(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  trash: "M4 6h16M9 6V3h6v3M6 6l1 15h10l1-15z",
  undo: "M8 4L3 9l5 5M3 9h11c9 0 9 11 0 11h-3",
  up: "M12 3l8 9h-5v9H9v-9H4z",
  venom: "M5 15C1 0 23 0 19 15l-3 1v5H8v-5zM9 11v1M15 11v1M12 18v3",
  wall: "M3 5h18v14H3zM3 12h18M9 5v7M15 12v7",
  warning: "M12 3l10 18H2zM12 10v5M12 18v.1",
  wind: "M3 9h11c5 0 4-7 0-5M3 13h15c5 0 4 7 0 5M3 17h7",
  wing: "M3 20C4 8 12 3 22 4c-1 4-3 5-7 6 2 1 3 1 3 1-2 4-5 4-9 4z",
  wrench: "M14 3c-4 1-5 4-4 7l-7 8 3 3 8-7c3 1 6 0 7-4l-4 1-4-4z",
};

export type IconName = keyof typeof DRAWINGS;

const COMMAND_ICONS: Record<string, IconName> = {
  assign: "pin",
  build: "hammer",
  call_wave: "horn",
  cancel: "cross",
  demolish: "trash",
  end_turn: "check",
  guard: "shield",
  move: "arrow",
  patrol: "loop",
  play: "card",
  rally: "flag",
  repair: "wrench",
  research: "flask",
  resign: "flag",
  staff: "people",
  train: "egg",
  upgrade: "up",
};

const paths = new Map<string, string>(Object.entries(DRAWINGS));
for (const [command, icon] of Object.entries(COMMAND_ICONS)) paths.set(command, DRAWINGS[icon]);

export function iconPath(name: string): string | undefined {
  return paths.get(name);
}
