/** Questions about a running match, from the point of view of one seat. */

import { type Card, type Hex, type Piece, type Seat, TEAM_NEUTRAL } from "../generated/schema";
import type { Seating } from "../net/messages";
import { t } from "../text/text";
import type { Catalogue, Entry } from "./catalogue";
import { hexEqual } from "./hex";
import type { Match } from "./match";
import { nameOfPlayer } from "./players";
import type { View } from "./view";

const NEAR_TURNS = 3;

export class Colony {
  constructor(
    readonly match: Match,
    readonly seating: Seating,
    readonly catalogue: Catalogue,
  ) {}

  get view(): View {
    if (!this.match.view) throw new Error("The match has no view yet.");
    return this.match.view;
  }

  get seat(): Seat {
    const seat = this.view.all("seat").find(({ number }) => number === this.seating.seat);
    if (!seat) throw new Error("The view has no row for this seat.");
    return seat;
  }

  get scenario(): Entry {
    return this.catalogue.find("scenarios", this.seating.scenario);
  }

  /** Whether there is a colony to run, and not only fighters to steer. */
  get isSettled(): boolean {
    return !!this.scenario.builds?.length;
  }

  get topics(): Entry[] {
    return (this.scenario.topics ?? []).map((id) => this.catalogue.find("topics", id));
  }

  get score(): number {
    return this.view.all("team").find(({ number }) => number === this.seating.team)?.score ?? 0;
  }

  get cards(): Card[] {
    return this.view.all("card").filter(({ seat }) => seat === this.seating.seat);
  }

  /** Until the announced wave lands, or 0 if there is none. */
  get turnsToWave(): number {
    const { date, wave_date, wave_called } = this.view.game;
    return wave_date && (wave_called ? 1 : Math.max(1, wave_date - date));
  }

  get waveIsNear(): boolean {
    return this.turnsToWave <= NEAR_TURNS;
  }

  knows(topic: string): boolean {
    return this.view
      .all("finding")
      .some((row) => this.catalogue.at("topics", row.topic).id === topic);
  }

  /** A tile that is still lit, though nothing looks at it any more. */
  isFading(tile: Hex): boolean {
    const lit = this.view.tile("lit", tile);
    return (
      !this.view.game.revealed &&
      lit > 0 &&
      lit <= Math.min(this.scenario.fog_turns ?? 1, NEAR_TURNS)
    );
  }

  /** The seats that the round is waiting for. */
  get awaited(): Seat[] {
    const { acting_team, over } = this.view.game;
    return this.view
      .all("seat")
      .filter((seat) => !over && seat.team === acting_team && !seat.ended && !seat.out);
  }

  get isAwaited(): boolean {
    return !this.match.watching && this.awaited.includes(this.seat);
  }

  playerName(seat: number): string {
    const player = this.match.roster?.seats[seat];
    return player ? nameOfPlayer(player) : t("seat.number", { seat: seat + 1 });
  }

  owns(piece: Piece): boolean {
    return piece.seat === this.seating.seat;
  }

  isFoe(piece: Piece): boolean {
    return piece.team !== this.seating.team && piece.team !== TEAM_NEUTRAL;
  }

  isUnit(piece: Piece): boolean {
    return this.catalogue.kindOf(piece).class === "unit";
  }

  /** A unit that the player steers, as opposed to one that runs itself. */
  isFighter(piece: Piece): boolean {
    return this.isUnit(piece) && !this.catalogue.kindOf(piece).worker;
  }

  /** What stands on a tile, with the likeliest target of a click first. */
  piecesAt(tile: Hex): Piece[] {
    const rank = (piece: Piece): number => {
      if (this.isFighter(piece)) return 0;
      return this.catalogue.kindOf(piece).class === "building" ? 1 : 2;
    };
    return this.view
      .all("piece")
      .filter((piece) => this.catalogue.tilesOf(piece).some((at) => hexEqual(at, tile)))
      .sort((a, b) => rank(a) - rank(b));
  }

  get idleUnits(): Piece[] {
    return this.fighters.filter(({ order, points }) => order === "none" && points > 0);
  }

  get fighters(): Piece[] {
    return this.view.all("piece").filter((piece) => this.owns(piece) && this.isFighter(piece));
  }

  get workers(): Piece[] {
    return this.view
      .all("piece")
      .filter((piece) => this.owns(piece) && this.catalogue.kindOf(piece).worker);
  }

  get buildings(): Piece[] {
    return this.view
      .all("piece")
      .filter((piece) => this.owns(piece) && this.catalogue.kindOf(piece).class === "building");
  }

  /** Rivals in a race are no threat. */
  get foesInSight(): Piece[] {
    return this.view
      .all("piece")
      .filter((piece) => this.isFoe(piece) && this.isUnit(piece) && !piece.place);
  }
}
