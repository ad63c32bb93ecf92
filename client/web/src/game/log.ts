/** Picks the events that are news, and turns them into the sentences of the event log. */

import type { EventName, Game, Hex } from "../generated/schema";
import { directionName, type TextKey, t } from "../text/text";
import { type Entry, nameOf } from "./catalogue";
import type { Colony } from "./colony";
import type { IconName } from "./icons";
import type { GameEvent } from "./view";

export type Tone = "good" | "bad" | "plain";

export const THEMES = ["colony", "combat", "world"] as const;
export type Theme = (typeof THEMES)[number];

interface Treatment {
  /** `ours` is bad news when it befalls the player's team, and good news otherwise. */
  tone: Tone | "ours";
  theme: Theme;
  icon: IconName;
  /** It is no reason to stop skipping turns. */
  calm?: true;
  headline?: true;
}

const TREATMENTS = {
  ambushed: { tone: "bad", theme: "combat", icon: "warning" },
  hurt: { tone: "ours", theme: "combat", icon: "sting" },
  died: { tone: "ours", theme: "combat", icon: "venom" },
  ported: { tone: "plain", theme: "combat", icon: "portal", calm: true },
  resized: { tone: "plain", theme: "combat", icon: "grow", calm: true },
  fell: { tone: "ours", theme: "combat", icon: "down" },
  built: { tone: "good", theme: "colony", icon: "hammer" },
  trained: { tone: "good", theme: "colony", icon: "egg" },
  researched: { tone: "good", theme: "colony", icon: "flask", headline: true },
  stalled: { tone: "bad", theme: "colony", icon: "stop", calm: true },
  starving: { tone: "bad", theme: "colony", icon: "warning" },
  starved: { tone: "bad", theme: "colony", icon: "venom" },
  robbed: { tone: "bad", theme: "combat", icon: "jar" },
  gifted: { tone: "good", theme: "colony", icon: "gift", calm: true, headline: true },
  night_fell: { tone: "plain", theme: "world", icon: "moon", calm: true },
  season_began: { tone: "plain", theme: "world", icon: "leaf", headline: true },
  wave_announced: { tone: "bad", theme: "world", icon: "horn" },
  wave_landed: { tone: "bad", theme: "world", icon: "warning", headline: true },
  card_played: { tone: "plain", theme: "combat", icon: "card", calm: true },
  objective_met: { tone: "good", theme: "world", icon: "star", headline: true },
  seat_fell: { tone: "bad", theme: "world", icon: "crown", headline: true },
  skipped: { tone: "bad", theme: "world", icon: "flag", headline: true },
  lapped: { tone: "good", theme: "world", icon: "loop" },
  put_back: { tone: "bad", theme: "world", icon: "undo" },
  item_found: { tone: "good", theme: "world", icon: "gift", headline: true },
  noticed: { tone: "bad", theme: "combat", icon: "eye", headline: true },
  captured: { tone: "bad", theme: "combat", icon: "jar", headline: true },
  rescued: { tone: "good", theme: "combat", icon: "wing" },
  lifted: { tone: "good", theme: "world", icon: "gem" },
  delivered: { tone: "good", theme: "world", icon: "house", headline: true },
  cracked: { tone: "bad", theme: "world", icon: "warning", headline: true },
  crumbled: { tone: "bad", theme: "world", icon: "peak" },
  cave_opened: { tone: "good", theme: "world", icon: "eye" },
  room_entered: { tone: "plain", theme: "world", icon: "lock" },
  crew_found: { tone: "good", theme: "colony", icon: "people", headline: true },
  crew_fell: { tone: "bad", theme: "colony", icon: "people", headline: true },
  runaway: { tone: "plain", theme: "world", icon: "loop" },
  exhausted: { tone: "bad", theme: "world", icon: "clock" },
} as const satisfies Partial<Record<EventName, Treatment>>;

/** These are no news when they befall another team. */
const ONLY_OURS: EventName[] = ["hurt", "lapped", "put_back", "item_found"];

/** An event with all that its sentence needs. It holds no words, so it outlasts the language. */
export interface News extends Omit<GameEvent, "from" | "piece" | "other"> {
  name: keyof typeof TREATMENTS;
  turn: number;
  waveDirection: number;
}

export interface LogLine {
  turn: number;
  text: string;
  tone: Tone;
  theme: Theme;
  icon: IconName;
  /** It is a reason to stop skipping turns. */
  urgent: boolean;
  /** It is shown at the top of the screen for the rest of the turn. */
  headline: boolean;
  at?: Hex;
}

export function isNews(name: string): name is News["name"] {
  return name in TREATMENTS;
}

/** Gives none for an event that the board shows well enough. `before` precedes the delta. */
export function newsOf({ view, seating }: Colony, event: GameEvent, before: Game): News[] {
  const { name, at, kind, team, section, subject, amount } = event;
  if (!isNews(name) || (ONLY_OURS.includes(name) && team !== seating.team)) return [];
  const [turn, waveDirection] = [view.game.turn, before.wave_direction];
  return [{ name, at, kind, team, section, subject, amount, turn, waveDirection }];
}

function keyOf({ name, amount }: News, kind: Entry): TextKey {
  if (name === "died" && kind.class === "unit") return "event.slain";
  return name === "resized" && amount < 0 ? "event.shrank" : `event.${name}`;
}

export function lineOf(colony: Colony, news: News): LogLine {
  const { catalogue, seating } = colony;
  const { tone, theme, icon, calm, headline }: Treatment = TREATMENTS[news.name];
  const kind = catalogue.at("pieces", news.kind);
  const subject = news.section && catalogue.at(news.section, news.subject);
  const text = t(keyOf(news, kind), {
    piece: nameOf(kind),
    subject: subject ? nameOf(subject) : "",
    about: subject?.about ?? "",
    player: colony.playerName(news.amount),
    direction: directionName(news.waveDirection),
    count: news.amount,
  });
  const ours = news.team === seating.team ? "bad" : "good";
  return {
    turn: news.turn,
    text,
    tone: tone === "ours" ? ours : tone,
    theme,
    icon,
    urgent: !calm,
    headline: !!headline,
    at: news.kind ? news.at : undefined,
  };
}

export function logLines(colony: Colony, event: GameEvent, before: Game): LogLine[] {
  return newsOf(colony, event, before).map((news) => lineOf(colony, news));
}
