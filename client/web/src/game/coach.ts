/**
 * Teaches a scenario whose art lists `lessons`. A lesson explains one part of the interface, once.
 * Between lessons the coach gives the server's hint at once, a click or a key at a time.
 */

import type { Command } from "../net/messages";
import { Observable } from "../net/observable";
import { nameOf } from "./catalogue";
import type { Colony } from "./colony";
import type { Controller } from "./controller";
import type { Binding } from "./keys";
import { asks, completes, offerLabel } from "./offers";

const OFF_ITEM = "skep.coach";
const LEARNT_ITEM = "skep.lessons";

/** The catalogues have the words of each, under `lesson`. */
const LESSONS = [
  "goal",
  "camera",
  "stores",
  "colony",
  "wave",
  "cards",
  "fighters",
  "skip",
] as const;
export type Lesson = (typeof LESSONS)[number];

/** The next thing to do with the hands. `name` is what the button or the piece is called. */
export interface Gesture {
  do: "press" | "select" | "place" | "aim" | "close";
  name?: string;
  binding?: Binding;
}

const BOUND: Record<string, Binding> = {
  build: "build",
  train: "train",
  research: "research",
  end_turn: "endTurn",
};

/** `screen` is the command whose screen covers the board, or another word for any other screen. */
export function gestureFor(controller: Controller, cmd: Command, screen?: string): Gesture {
  const { colony, aimed, selected, drawer } = controller;
  const { catalogue, view } = colony;
  if (screen && screen !== cmd.do) return { do: "close", binding: "cancel" };
  if (aimed && completes(cmd, aimed))
    return asks(aimed, "rotation") ? { do: "place", binding: "rotate" } : { do: "aim" };
  const actor = view.get("piece", cmd.piece);
  if (actor && actor !== selected) return { do: "select", name: nameOf(catalogue.kindOf(actor)) };
  // A plain click on the target is the shorter way, where it gives the same command.
  const [plain] = aimed || !cmd.tile ? [] : controller.candidatesAt(cmd.tile);
  if (plain && completes(cmd, plain.offer)) return { do: "aim" };
  const offers = actor ? controller.pieceOffers : controller.offersOf(cmd.do);
  const offer = offers.find((one) => completes(cmd, one));
  const isOnShow = actor || cmd.card || (screen ?? drawer) === cmd.do;
  if (offer && isOnShow) return { do: "press", name: offerLabel(colony, offer) };
  return { do: "press", name: nameOf(catalogue.find("commands", cmd.do)), binding: BOUND[cmd.do] };
}

export class Coach extends Observable {
  private wanted = localStorage.getItem(OFF_ITEM) !== "off";
  private learnt = localStorage.getItem(LEARNT_ITEM)?.split(" ") ?? [];

  constructor(private readonly colony: Colony) {
    super();
  }

  /** Whether this match has a coach to switch on. */
  get offered(): boolean {
    const { scenario, match, view, seat } = this.colony;
    return !!scenario.art?.lessons && !match.watching && !view.game.over && !seat.out;
  }

  get active(): boolean {
    return this.offered && this.wanted;
  }

  /** The first that is due and has not been learnt. One that this client lacks is passed over. */
  get lesson(): Lesson | undefined {
    const { scenario, view } = this.colony;
    return (this.active ? (scenario.art?.lessons ?? []) : [])
      .filter(({ teach, turn = 1 }) => turn <= view.game.turn && !this.learnt.includes(teach))
      .flatMap(({ teach }) => LESSONS.filter((known) => known === teach))[0];
  }

  learn(lesson: Lesson): void {
    if (!this.learnt.includes(lesson)) this.remember([...this.learnt, lesson]);
  }

  /** Switching it on starts the lessons afresh. */
  setWanted(wanted: boolean): void {
    this.wanted = wanted;
    localStorage.setItem(OFF_ITEM, wanted ? "on" : "off");
    this.remember(wanted ? [] : this.learnt);
  }

  private remember(learnt: string[]): void {
    this.learnt = learnt;
    localStorage.setItem(LEARNT_ITEM, learnt.join(" "));
    this.notify();
  }
}
