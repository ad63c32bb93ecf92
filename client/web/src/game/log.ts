/** Turns events into the sentences of the event log. */

import type { EventName, Game, Hex } from "../generated/schema";
import { directionName, type TextKey, t } from "../text/text";
import { nameOf } from "./catalogue";
import type { Colony } from "./colony";
import type { GameEvent } from "./view";

export type Tone = "good" | "bad" | "plain";

export interface LogLine {
  turn: number;
  text: string;
  tone: Tone;
  /** It is a reason to stop skipping turns. */
  urgent: boolean;
  /** It is shown at the top of the screen for the rest of the turn. */
  headline: boolean;
  at?: Hex;
}

/** `ours` is bad news when it befalls the player's team, and good news otherwise. */
const NEWS = {
  ambushed: { tone: "bad", urgent: true },
  hurt: { tone: "ours", urgent: true },
  died: { tone: "ours", urgent: true },
  built: { tone: "good", urgent: true },
  trained: { tone: "good", urgent: true },
  researched: { tone: "good", urgent: true },
  stalled: { tone: "bad", urgent: false },
  starving: { tone: "bad", urgent: true },
  starved: { tone: "bad", urgent: true },
  robbed: { tone: "bad", urgent: true },
  gifted: { tone: "good", urgent: false },
  night_fell: { tone: "plain", urgent: false },
  season_began: { tone: "plain", urgent: true },
  wave_announced: { tone: "bad", urgent: true },
  wave_landed: { tone: "bad", urgent: true },
  card_played: { tone: "plain", urgent: false },
  objective_met: { tone: "good", urgent: true },
  seat_fell: { tone: "bad", urgent: true },
  runaway: { tone: "plain", urgent: true },
  exhausted: { tone: "bad", urgent: true },
} as const satisfies Partial<Record<EventName, { tone: Tone | "ours"; urgent: boolean }>>;

const HEADLINES: EventName[] = [
  "season_began",
  "wave_landed",
  "researched",
  "objective_met",
  "seat_fell",
  "gifted",
];

function isNews(name: EventName): name is keyof typeof NEWS {
  return name in NEWS;
}

/** Gives no line for an event that the board shows well enough. `before` precedes the delta. */
export function logLines(colony: Colony, event: GameEvent, before: Game): LogLine[] {
  if (!isNews(event.name)) return [];
  const { catalogue, view, seating } = colony;
  const { tone, urgent } = NEWS[event.name];
  const fell = event.name === "died" && catalogue.at("pieces", event.kind).class === "unit";
  const key: TextKey = fell ? "event.fell" : `event.${event.name}`;
  const text = t(key, {
    piece: nameOf(catalogue.at("pieces", event.kind)),
    subject: event.section ? nameOf(catalogue.at(event.section, event.subject)) : "",
    about: event.section ? (catalogue.at(event.section, event.subject).about ?? "") : "",
    player: colony.playerName(event.amount),
    direction: directionName(before.wave_direction),
    count: event.amount,
  });
  if (event.name === "hurt" && event.team !== seating.team) return [];
  const ours = event.team === seating.team ? "bad" : "good";
  const headline = HEADLINES.includes(event.name);
  const at = event.kind ? event.at : undefined;
  return [
    { turn: view.game.turn, text, tone: tone === "ours" ? ours : tone, urgent, headline, at },
  ];
}
