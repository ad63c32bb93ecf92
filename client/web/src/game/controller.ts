/**
 * What the player is doing: the selection, the offer being aimed, and the server's advice on both.
 * Inputs run one after another, each on the state that the one before left, so none is dropped and
 * none waits for an animation.
 */

import type { Game, Hex, Piece } from "../generated/schema";
import {
  type Command,
  type Hit,
  type Menu,
  type Moment,
  messageOf,
  type Offer,
  type Preview,
} from "../net/messages";
import { Observable } from "../net/observable";
import { Advisor } from "./advisor";
import type { Colony } from "./colony";
import { conversationOf, isCurrent } from "./conversation";
import { sortedByFamily } from "./families";
import { invitesWork, isHandy, placeBeside } from "./handy";
import { hexDistance, hexEqual } from "./hex";
import { logLines } from "./log";
import { asks, completes, isPosting, shownOffers } from "./offers";
import type { Changes } from "./view";

const STALL_MS = 8000;
/** A player who has just followed a hint gets the next one sooner. */
const GUIDED_STALL_MS = 2000;
const TOAST_MS = 4000;
const MAX_SKIPPED_TURNS = 20;
/** A slip of the finger must not do these. */
const CONFIRMED = ["resign", "demolish", "call_wave", "conclude", "bargain"];
/** From the least to the most. */
const MOST_USED = ["upgrade", "repair", "train", "act", "use_item", "steer", "move"];
/** These stay in hand after a click, as a brush does. */
const BRUSHES = [
  "paint",
  "raise",
  "lower",
  "sow",
  "erase",
  "pour",
  "mop",
  "charge",
  "wire",
  "kick",
];

/** An offer that a click could complete, and the command that it would become. */
interface Candidate {
  offer: Offer;
  cmd: Command;
}

export type Forecast = Candidate & Preview;

export class Controller extends Observable {
  hover?: Hex;
  /** What last moved the cursor. `press` is a finger's long press. */
  pointer: "mouse" | "keys" | "tap" | "press" = "mouse";
  /** The offer that the next click on a tile completes. */
  aimed?: Offer;
  rotation = 0;
  /** A choice of tile that is not for a command. */
  picking?: { prompt: string; radius: number; done(tile: Hex): Promise<void> };
  /** The command whose offers are laid out above the dock. */
  drawer?: string;
  /** A command that waits for the player's text or consent. */
  question?: { offer: Offer; cmd: Command };
  toast = "";
  /** The player has given no command for a while. */
  stalled = false;
  /** Tells the camera where to look. */
  readonly focus = new Observable<Hex>();

  readonly colonyMenu: Advisor<object, Menu>;
  readonly pieceMenu: Advisor<{ piece: number }, Menu>;
  /** Where the offer in hand can be aimed, and what it would do at the tile under the cursor. */
  readonly options: Advisor<Command, Preview>;
  readonly preview: Advisor<Candidate[], Forecast | undefined>;

  private selectedId = 0;
  /** The last action that was aimed at each tile. */
  private readonly lastUsed = new Map<string, unknown>();
  private lastGame: Game;
  private inputs: Promise<void> = Promise.resolve();
  private inputsWaiting = 0;
  private urgentNews = false;
  private skipping = false;
  private stallTimer = 0;
  private toastTimer = 0;
  private readonly stop: () => void;

  constructor(readonly colony: Colony) {
    super();
    this.lastGame = colony.view.game;
    const { connection, changes } = colony.match;
    const menu = async (fields: object): Promise<Menu> =>
      colony.match.watching ? { offers: [] } : connection.request("menu", fields);
    const update = (): void => this.update();
    this.colonyMenu = new Advisor(menu, update);
    this.pieceMenu = new Advisor<{ piece: number }, Menu>(menu, update);
    this.options = new Advisor((cmd) => connection.request("preview", { cmd }), update);
    this.preview = new Advisor((candidates) => this.forecast(candidates), update);
    this.colonyMenu.ask({});
    this.stop = changes.listen((change) => this.viewChanged(change));
    this.enqueue(() => colony.match.resume());
    const lone = this.lonePiece;
    if (lone && colony.view.game.room) this.enqueue(async () => this.takeUpRoom());
    else if (lone) this.select(lone);
  }

  private get lonePiece(): Piece | undefined {
    const own = this.colony.view.all("piece").filter((piece) => this.colony.owns(piece));
    return own.length === 1 ? own[0] : undefined;
  }

  dispose(): void {
    this.stop();
    this.skipping = false;
    clearTimeout(this.stallTimer);
    clearTimeout(this.toastTimer);
  }

  get selected(): Piece | undefined {
    return this.colony.view.get("piece", this.selectedId);
  }

  /** An input or a menu is still on its way. */
  get busy(): boolean {
    return this.inputsWaiting > 0 || !!this.colonyMenu.pending || !!this.pieceMenu.pending;
  }

  get hint(): Menu["hint"] {
    const { aimed, stalled, colony, colonyMenu } = this;
    const hint = stalled && colony.isAwaited ? colonyMenu.answer?.hint : undefined;
    return !aimed || completes(hint?.cmd, aimed) ? hint : undefined;
  }

  get colonyOffers(): Offer[] {
    return shownOffers(this.colony, this.colonyMenu.answer?.offers);
  }

  /** The colony's offers of one command, by family. */
  offersOf(name: string): Offer[] {
    const offers = this.colonyOffers.filter(({ cmd }) => cmd.do === name);
    return sortedByFamily(this.colony, offers);
  }

  /** The selected piece's offers, with the most used on the first number keys. */
  get pieceOffers(): Offer[] {
    const rank = ({ cmd }: Offer): number => -MOST_USED.indexOf(cmd.do);
    return shownOffers(this.colony, this.pieceMenu.answer?.offers).sort(
      (a, b) => rank(a) - rank(b),
    );
  }

  /** What a click on this tile might do, best first. With nothing, the click selects. */
  candidatesAt(tile: Hex | undefined): Candidate[] {
    const offers = this.offersAt(tile);
    const work = tile && !this.aimed && offers.length === 1 && this.workAt(tile, offers);
    return work || offers.map((offer) => ({ offer, cmd: this.aim(offer, tile) }));
  }

  /** What was last done on a tile comes first, so that clicks on a half-full one go on one way. */
  private workAt(tile: Hex, moves: Offer[]): Candidate[] | undefined {
    const { colony, selected } = this;
    const tools = this.pieceOffers.filter((offer) => isHandy(colony, offer));
    if (!selected || tools.length === 0 || !invitesWork(colony, tile)) return undefined;
    if (hexDistance(selected.at, tile) > 1) {
      const beside = placeBeside(selected, tile, this.options.answer);
      return beside && moves.map((offer) => ({ offer, cmd: this.aim(offer, beside) }));
    }
    const rank = ({ cmd }: Offer): number => Number(cmd.action === this.lastUsed.get(String(tile)));
    return tools
      .sort((a, b) => rank(b) - rank(a))
      .map((offer) => ({ offer, cmd: this.aim(offer, tile) }));
  }

  private offersAt(tile: Hex | undefined): Offer[] {
    const { colony, selected, aimed } = this;
    if (aimed) return [aimed];
    if (this.picking || !selected || !colony.isFighter(selected)) return [];
    const offers = this.pieceOffers.filter((offer) => !offer.refusal && asks(offer, "tile"));
    // Racers share tiles, so a click is always meant for the tile.
    if (colony.catalogue.kindOf(selected).racer) return offers;
    const there = tile ? colony.piecesAt(tile) : [];
    if (there.some((piece) => colony.isFoe(piece))) {
      // A plain click spends no resources.
      const attacks = offers.filter(({ cmd, cost }) => cmd.do === "act" && !cost);
      return [...attacks, ...offers.filter(isPosting)];
    }
    // Workers wander, so a click that meets one is still meant for the tile.
    const isSolid = (piece: Piece): boolean => colony.isFighter(piece) || !colony.isUnit(piece);
    if (there.some((piece) => colony.owns(piece) && isSolid(piece))) return [];
    return offers.filter((offer) => offer.cmd.do === this.pieceMenu.answer?.offers[0]?.cmd.do);
  }

  point(tile: Hex | undefined, pointer: Controller["pointer"]): void {
    if (hexEqual(tile, this.hover) && pointer === this.pointer) return;
    this.hover = tile;
    this.pointer = pointer;
    this.update();
  }

  moveCursor(next: (cursor: Hex | undefined) => Hex): void {
    this.enqueue(async () => this.point(next(this.hover), "keys"));
  }

  /** With `again`, an aimed offer stays in hand afterwards. */
  click(tile: Hex, again: boolean): void {
    this.enqueue(() => this.strike(tile, again));
  }

  /** Clicks at the cursor. */
  confirm(again: boolean): void {
    this.enqueue(async () => this.hover && this.strike(this.hover, again));
  }

  /** A finger cannot hover, so what would give a command is shown first, and done on a second tap. */
  tap(tile: Hex): void {
    this.enqueue(async () => {
      const commands = !!this.picking || this.candidatesAt(tile).length > 0;
      const previews = commands && !hexEqual(tile, this.hover);
      this.point(previews ? tile : undefined, "tap");
      if (!previews) await this.strike(tile, false);
    });
  }

  /** Shows the hint at once, until the next command. */
  askForHint(): void {
    this.stalled = true;
    this.notify();
  }

  select(piece: Piece): void {
    this.enqueue(async () => this.show(piece));
  }

  selectNextIdle(): void {
    this.enqueue(async () => {
      const { idleUnits, fighters } = this.colony;
      this.showNext(idleUnits.length > 0 ? idleUnits : fighters);
    });
  }

  /** Selects the one of these that comes after the selected piece. */
  selectNext(pieces: Piece[]): void {
    this.enqueue(async () => this.showNext(pieces));
  }

  choose(offer: Offer): void {
    this.enqueue(() => this.take(offer));
  }

  /** Takes an offer of the open drawer, or else of the selected piece, by its place from 0. */
  chooseByPlace(place: number): void {
    this.enqueue(async () => {
      const offer = (this.drawer ? this.offersOf(this.drawer) : this.pieceOffers)[place];
      if (offer) await this.take(offer);
    });
  }

  toggleDrawer(name: string): void {
    this.enqueue(async () => {
      this.drawer = this.drawer === name || this.offersOf(name).length === 0 ? undefined : name;
      this.aimed = undefined;
    });
  }

  pick(picking: Controller["picking"]): void {
    this.enqueue(async () => {
      this.picking = picking;
      this.aimed = this.drawer = undefined;
    });
  }

  /** Takes the colony's first offer of a command, if it has one. */
  perform(name: string): void {
    this.enqueue(async () => {
      const [offer] = this.offersOf(name);
      if (offer) await this.take(offer);
    });
  }

  answer(text: string | undefined): void {
    this.enqueue(async () => {
      if (this.question) await this.send({ ...this.question.cmd, text });
      this.question = undefined;
    });
  }

  /** Goes on from a line, or takes an option. A second click must not answer the next line. */
  reply(moment: Moment, option?: number): void {
    this.enqueue(async () => {
      if (isCurrent(this.colony, moment)) await this.send({ do: "answer", option });
    });
  }

  rotate(): void {
    this.enqueue(async () => {
      this.rotation = (this.rotation + 1) % 6;
    });
  }

  /** Steps back once: out of a question, then an aim or a drawer, then the selection. */
  cancel(): void {
    this.skipping = false;
    this.enqueue(async () => {
      if (this.question) this.question = undefined;
      else if (this.aimed || this.drawer || this.picking)
        this.aimed = this.drawer = this.picking = undefined;
      else this.selectedId = 0;
    });
  }

  /** Ends turns until there is news, a foe is in sight, or somebody else is awaited. */
  skipTurns(): void {
    this.enqueue(async () => {
      this.urgentNews = false;
      this.skipping = true;
      for (let turns = 0; turns < MAX_SKIPPED_TURNS && this.skipping; turns++) {
        await this.send({ do: "end_turn" });
        if (conversationOf(this.colony)) break;
        if (this.urgentNews || this.colony.foesInSight.length > 0 || !this.colony.isAwaited) break;
      }
    });
  }

  private async strike(tile: Hex, again: boolean): Promise<void> {
    const { aimed, picking } = this;
    const candidates = this.candidatesAt(tile);
    this.drawer = this.picking = undefined;
    if (picking) return picking.done(tile);
    const chosen = candidates.length > 1 ? await this.forecast(candidates) : candidates[0];
    if (chosen) {
      await this.complete(chosen.offer, chosen.cmd);
      if (again || BRUSHES.includes(chosen.cmd.do)) this.aimed = aimed;
      return;
    }
    const there = this.colony.piecesAt(tile);
    const next = there.findIndex(({ id }) => id === this.selectedId) + 1;
    this.selectedId = there[next]?.id ?? 0;
  }

  private async take(offer: Offer): Promise<void> {
    if (offer.refusal) throw new Error(offer.refusal.message);
    this.aimed = asks(offer, "tile") ? offer : undefined;
    this.rotation = this.hint?.cmd?.tile ? (this.hint.cmd.rotation ?? 0) : this.rotation;
    if (this.aimed) this.drawer = this.picking = undefined;
    else await this.complete(offer, offer.cmd);
  }

  /** Each room brings new pieces. The camera stays on the whole of it. */
  private takeUpRoom(): void {
    this.selectedId = this.lonePiece?.id ?? 0;
    this.lastUsed.clear();
  }

  private showNext(pieces: Piece[]): void {
    const next = pieces.find(({ id }) => id > this.selectedId) ?? pieces[0];
    if (next) this.show(next);
  }

  private show(piece: Piece): void {
    this.selectedId = piece.id;
    this.aimed = this.drawer = this.picking = undefined;
    if (this.pointer !== "mouse") this.hover = this.pointer === "keys" ? piece.at : undefined;
    this.focus.notify(piece.at);
  }

  /**
   * The first candidate that is legal, leaving out actions that would not harm a foe. Failing that,
   * the first, with the reason for its refusal.
   */
  private async forecast(candidates: Candidate[]): Promise<Forecast | undefined> {
    const { view, match } = this.colony;
    const harmsFoe = ({ piece, most }: Hit): boolean => {
      const target = view.get("piece", piece);
      return most > 0 && !!target && this.colony.isFoe(target);
    };
    let first: Forecast | undefined;
    for (const candidate of candidates) {
      const preview = await match.connection.request("preview", { cmd: candidate.cmd });
      const handy = isHandy(this.colony, candidate.offer);
      const useful = candidate.cmd.do !== "act" || handy || preview.hits.some(harmsFoe);
      if (!preview.refusal && useful) return { ...preview, ...candidate };
      first ??= { ...preview, ...candidate };
    }
    return first;
  }

  private aim(offer: Offer, tile: Hex | undefined): Command {
    return { ...offer.cmd, tile, ...(asks(offer, "rotation") && { rotation: this.rotation }) };
  }

  private async complete(offer: Offer, cmd: Command): Promise<void> {
    if (asks(offer, "text") || CONFIRMED.includes(cmd.do)) this.question = { offer, cmd };
    else await this.send(cmd);
  }

  private async send(cmd: Command): Promise<void> {
    const guided = this.hint?.cmd?.do === cmd.do;
    await this.colony.match.send(cmd);
    this.aimed = undefined;
    if (cmd.do === "act") this.lastUsed.set(String(cmd.tile), cmd.action);
    if (cmd.do === "end_turn") this.drawer = undefined;
    this.toast = "";
    this.restartStallTimer(guided ? GUIDED_STALL_MS : STALL_MS);
  }

  private enqueue(input: () => Promise<void>): void {
    this.inputsWaiting++;
    if (!this.stalled) this.restartStallTimer();
    this.inputs = this.inputs.then(async () => {
      await Promise.all([this.colonyMenu.pending, this.pieceMenu.pending]);
      await input().catch((error) => this.say(messageOf(error)));
      this.inputsWaiting--;
      this.update();
    });
    this.notify();
  }

  private viewChanged({ events }: Changes): void {
    const lines = events.flatMap((event) => logLines(this.colony, event, this.lastGame));
    this.lastGame = this.colony.view.game;
    this.urgentNews ||= lines.some((line) => line.urgent);
    if (this.colony.view.game.over) this.aimed = this.drawer = undefined;
    if (events.some(({ name }) => name === "room_entered")) this.takeUpRoom();
    const actor = this.aimed?.cmd.piece;
    if (actor && !this.colony.view.get("piece", actor)) this.aimed = undefined;
    for (const advisor of [this.colonyMenu, this.pieceMenu, this.options, this.preview]) {
      advisor.refresh();
    }
    this.update();
  }

  /** Asks the server whatever the new state raises, and tells the listeners. */
  private update(): void {
    const { selected, hover } = this;
    this.pieceMenu.ask(selected && this.colony.owns(selected) ? { piece: selected.id } : undefined);
    this.options.ask(this.candidatesAt(undefined)[0]?.cmd);
    const pointed = hover ? this.candidatesAt(hover) : [];
    this.preview.ask(pointed.length > 0 ? pointed : undefined);
    this.notify();
  }

  private say(message: string): void {
    this.toast = message;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => {
      this.toast = "";
      this.notify();
    }, TOAST_MS);
  }

  private restartStallTimer(ms = STALL_MS): void {
    this.stalled = false;
    clearTimeout(this.stallTimer);
    // To think is no stall in a puzzle, where a hint would give it away.
    if (this.colony.view.game.room) return;
    this.stallTimer = setTimeout(() => {
      this.stalled = true;
      this.notify();
    }, ms);
  }
}
