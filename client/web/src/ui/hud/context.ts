import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Chronicle } from "../../game/chronicle";
import type { Coach } from "../../game/coach";
import type { Colony } from "../../game/colony";
import type { Controller } from "../../game/controller";

/** What can cover the board, one at a time. */
export type Screen =
  "menu" | "export" | "results" | "colony" | "research" | "log" | `panel:${string}`;

export interface Play {
  controller: Controller;
  chronicle: Chronicle;
  coach: Coach;
  screen?: Screen;
  /** Without a screen, it goes back to the board. */
  show(screen?: Screen): void;
}

export const PlayContext = createContext<Play | undefined>(undefined);

/** The running match. The HUD is rendered from its root after every change. */
export function usePlay(): Play & { colony: Colony } & Pick<Colony, "view" | "catalogue" | "seat"> {
  const play = useContext(PlayContext);
  if (!play) throw new Error("The HUD is outside a match.");
  const { colony } = play.controller;
  return { ...play, colony, view: colony.view, catalogue: colony.catalogue, seat: colony.seat };
}
