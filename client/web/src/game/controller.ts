/**
 * What the player is doing: the selection, the offer being aimed, and the server's advice on both.
 * Inputs run one after another, each on the state that the one before left, so none is dropped and
 * none waits for an animation.
 */

import type { Hex, Piece } from "../generated/schema";
import { type Command, type Menu, messageOf, type Offer, type Preview } from "../net/messages";
import { Observable } from "../net/observable";
import { Advisor } from "./advisor";
import type { Colony } from "./colony";
import { hexEqual } from "./hex";
import { type LogLine, logLines } from "./log";
import { asks, groupOffers } from "./offers";
import type { Changes } from "./view";

const STALL_MS = 8000;
const TOAST_MS = 4000;
const MAX_LOG_LINES = 200;
const MAX_SKIPPED_TURNS = 20;
/** A slip of the finger must not do these. */
const CONFIRMED = ["resign", "demolish"];

export class Controller extends Observable {
  hover?: Hex;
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
  log: LogLine[] = [];
  /** Tells the camera where to look. */
  readonly focus = new Observable<Hex>();

  readonly colonyMenu: Advisor<object, Menu>;
  readonly pieceMenu: Advisor<{ piece: number }, Menu>;
  /** Where the offer in hand can be aimed, and what it would do at the tile under the cursor. */
  readonly options: Advisor<Command, Preview>;
  readonly preview: Advisor<Command, Preview>;

  private selectedId = 0;
  private inputs: Promise<void> = Promise.resolve();
  private inputsWaiting = 0;
  private urgentNews = false;
  private skipping = false;
  private stallTimer = 0;
  private toastTimer = 0;
  private readonly stop: () => void;

  constructor(readonly colony: Colony) {
    super();
    const { connection, changes } = colony.match;
    const menu = (fields: object): Promise<Menu> => connection.request("menu", fields);
    const preview = (cmd: Command): Promise<Preview> => connection.request("preview", { cmd });
    const update = (): void => this.update();
    this.colonyMenu = new Advisor(menu, update);
    this.pieceMenu = new Advisor<{ piece: number }, Menu>(menu, update);
    this.options = new Advisor(preview, update);
    this.preview = new Advisor(preview, update);
    this.colonyMenu.ask({});
    this.stop = changes.listen((change) => this.viewChanged(change));
    this.restartStallTimer();
    this.enqueue(() => colony.match.resume());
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
    return this.stalled && this.colony.isAwaited ? this.colonyMenu.answer?.hint : undefined;
  }

  /** The colony's offers of one command. */
  offersOf(name: string): Offer[] {
    return (this.colonyMenu.answer?.offers ?? []).filter(({ cmd }) => cmd.do === name);
  }

  /** The selected piece's offers, with those of one command together. */
  get pieceOffers(): Offer[] {
    return [...groupOffers(this.pieceMenu.answer?.offers ?? []).values()].flat();
  }

  /** The offer that a click on this tile would complete. Without one, the click selects. */
  offerAt(tile: Hex | undefined): Offer | undefined {
    const { colony, selected } = this;
    if (this.aimed || this.picking) return this.aimed;
    if (!selected || !colony.isUnit(selected)) return undefined;
    const offers = (this.pieceMenu.answer?.offers ?? []).filter((offer) => !offer.refusal);
    const there = tile ? colony.piecesAt(tile) : [];
    if (there.some((piece) => colony.isFoe(piece))) {
      return offers.find((offer) => offer.subject?.[0] === "actions" && asks(offer, "tile"));
    }
    if (there.some((piece) => colony.owns(piece))) return undefined;
    const first = this.pieceMenu.answer?.offers[0];
    return first && !first.refusal && asks(first, "tile") ? first : undefined;
  }

  point(tile: Hex | undefined): void {
    if (hexEqual(tile, this.hover)) return;
    this.hover = tile;
    this.update();
  }

  /** With `again`, an aimed offer stays in hand afterwards. */
  click(tile: Hex, again: boolean): void {
    this.enqueue(async () => {
      const { aimed, picking } = this;
      const offer = this.offerAt(tile);
      this.drawer = this.picking = undefined;
      if (picking) return picking.done(tile);
      if (offer) {
        await this.complete(offer, this.aim(offer, tile));
        if (again) this.aimed = aimed;
        return;
      }
      const there = this.colony.piecesAt(tile);
      const next = there.findIndex(({ id }) => id === this.selectedId) + 1;
      this.selectedId = there[next]?.id ?? 0;
    });
  }

  select(piece: Piece): void {
    this.enqueue(async () => this.show(piece));
  }

  selectNextIdle(): void {
    this.enqueue(async () => {
      const idle = this.colony.idleUnits;
      const next = idle.find(({ id }) => id > this.selectedId) ?? idle[0];
      if (next) this.show(next);
    });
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
        if (this.urgentNews || this.colony.foesInSight.length > 0 || !this.colony.isAwaited) break;
      }
    });
  }

  private async take(offer: Offer): Promise<void> {
    if (offer.refusal) throw new Error(offer.refusal.message);
    this.aimed = asks(offer, "tile") ? offer : undefined;
    if (this.aimed) this.drawer = this.picking = undefined;
    else await this.complete(offer, offer.cmd);
  }

  private show(piece: Piece): void {
    this.selectedId = piece.id;
    this.aimed = this.drawer = this.picking = undefined;
    this.focus.notify(piece.at);
  }

  private aim(offer: Offer, tile: Hex | undefined): Command {
    return { ...offer.cmd, tile, ...(asks(offer, "rotation") && { rotation: this.rotation }) };
  }

  private async complete(offer: Offer, cmd: Command): Promise<void> {
    if (asks(offer, "text") || CONFIRMED.includes(cmd.do)) this.question = { offer, cmd };
    else await this.send(cmd);
  }

  private async send(cmd: Command): Promise<void> {
    await this.colony.match.send(cmd);
    this.aimed = undefined;
    this.toast = "";
    this.restartStallTimer();
  }

  private enqueue(input: () => Promise<void>): void {
    this.inputsWaiting++;
    this.inputs = this.inputs.then(async () => {
      await Promise.all([this.colonyMenu.pending, this.pieceMenu.pending]);
      await input().catch((error) => this.say(messageOf(error)));
      this.inputsWaiting--;
      this.update();
    });
    this.notify();
  }

  private viewChanged({ events }: Changes): void {
    const lines = events.flatMap((event) => logLines(this.colony, event));
    this.log = [...this.log, ...lines].slice(-MAX_LOG_LINES);
    this.urgentNews ||= lines.some((line) => line.urgent);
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
    const inHand = this.offerAt(undefined);
    this.options.ask(inHand && !asks(inHand, "text") ? this.aim(inHand, undefined) : undefined);
    const pointed = hover && this.offerAt(hover);
    this.preview.ask(pointed && !asks(pointed, "text") ? this.aim(pointed, hover) : undefined);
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

  private restartStallTimer(): void {
    this.stalled = false;
    clearTimeout(this.stallTimer);
    this.stallTimer = setTimeout(() => {
      this.stalled = true;
      this.notify();
    }, STALL_MS);
  }
}
