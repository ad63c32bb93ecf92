/**
 * What this browser has seen of a match, turn by turn, for the event log and the charts. The server
 * sends only the present, so a player's latest chronicles are kept in local storage.
 */

import type { Game } from "../generated/schema";
import type { Colony } from "./colony";
import { isNews, type News, newsOf } from "./log";
import type { Changes } from "./view";

const ITEM = "skep.chronicle";
const MAX_KEPT_MATCHES = 8;
const MAX_NEWS = 1500;

/** The colony as it last was in a turn. */
export interface Sample {
  turn: number;
  score: number;
  workers: number;
  fighters: number;
  buildings: number;
  foes: number;
  stock: readonly number[];
}

function sampleOf(colony: Colony): Sample {
  return {
    turn: colony.view.game.turn,
    score: colony.score,
    workers: colony.workers.length,
    fighters: colony.fighters.length,
    buildings: colony.buildings.filter(({ site }) => !site).length,
    foes: colony.foesInSight.length,
    stock: colony.seat.stock,
  };
}

/** Storage that is damaged counts as empty. */
function recall(match: string): { news: News[]; samples: Sample[] } {
  try {
    const { news, samples } = JSON.parse(localStorage.getItem(`${ITEM}.${match}`) ?? "");
    return {
      news: news.filter(({ name }: News) => isNews(name)),
      samples: samples.filter(({ stock }: Sample) => Array.isArray(stock)),
    };
  } catch {
    return { news: [], samples: [] };
  }
}

function makeRoomFor(match: string): void {
  const others = localStorage.getItem(ITEM)?.split(" ") ?? [];
  const latest = [match, ...others.filter((other) => other !== match)];
  for (const old of latest.splice(MAX_KEPT_MATCHES)) localStorage.removeItem(`${ITEM}.${old}`);
  localStorage.setItem(ITEM, latest.join(" "));
}

export class Chronicle {
  /** Both are in the order of their turns. Turns that passed while the page was closed are missing. */
  news: News[] = [];
  samples: Sample[] = [];

  private lastGame: Game;
  private readonly stop: () => void;

  constructor(private readonly colony: Colony) {
    const { match, view } = colony;
    if (!match.watching) Object.assign(this, recall(match.id));
    this.lastGame = view.game;
    this.note({ events: [] });
    this.stop = match.changes.listen((changes) => this.note(changes));
    addEventListener("pagehide", this.keep);
  }

  dispose(): void {
    this.stop();
    this.keep();
    removeEventListener("pagehide", this.keep);
  }

  private note({ events, fresh }: Pick<Changes, "events" | "fresh">): void {
    const { colony, lastGame } = this;
    const { game } = colony.view;
    // A replay can jump, and a spectator can change sides.
    if (fresh && colony.match.watching) this.news = [];
    const news = events.flatMap((event) => newsOf(colony, event, lastGame));
    this.news = [...this.news, ...news].slice(-MAX_NEWS);
    this.samples = [...this.samples.filter(({ turn }) => turn < game.turn), sampleOf(colony)];
    this.lastGame = game;
    if (game.turn !== lastGame.turn || game.over) this.keep();
  }

  private readonly keep = (): void => {
    const { id, watching } = this.colony.match;
    if (watching) return;
    const { news, samples } = this;
    try {
      makeRoomFor(id);
      localStorage.setItem(`${ITEM}.${id}`, JSON.stringify({ news, samples }));
    } catch {
      // With storage full, the chronicle still serves until the page is closed.
    }
  };
}
