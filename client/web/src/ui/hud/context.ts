import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Colony } from "../../game/colony";
import type { Controller } from "../../game/controller";

export const ControllerContext = createContext<Controller | undefined>(undefined);

/** The running match. The HUD is rendered from its root after every change. */
export function usePlay(): { controller: Controller; colony: Colony } & Pick<
  Colony,
  "view" | "catalogue" | "seat"
> {
  const controller = useContext(ControllerContext);
  if (!controller) throw new Error("The HUD is outside a match.");
  const { colony } = controller;
  return { controller, colony, view: colony.view, catalogue: colony.catalogue, seat: colony.seat };
}
