/** What a station can open, by the `panel` in its art. Each is drawn in a StationSheet. */

import type { FunctionComponent } from "preact";
import { crewOf, questsOf } from "../../game/campaign";
import type { Colony } from "../../game/colony";
import { AltarSheet } from "./altar";
import { CrewSheet } from "./crew";
import { KitchenSheet } from "./kitchen";
import { LetterSheet } from "./letters";
import { QuestSheet } from "./quests";
import { ShopSheet } from "./shop";
import { RadioSheet, TakeUpBall } from "./toys";

export interface Panel {
  Sheet: FunctionComponent;
  /** How many things wait for the player there. */
  count?(colony: Colony): number;
}

export const PANELS: Record<string, Panel | undefined> = {
  quests: {
    Sheet: QuestSheet,
    count: (colony) =>
      questsOf(colony).filter(({ state, wins }) => state === "open" && !wins).length,
  },
  crew: {
    Sheet: CrewSheet,
    count: (colony) => crewOf(colony).filter(({ row }) => row.fate !== "ready").length,
  },
  letters: {
    Sheet: LetterSheet,
    count: ({ view }) => view.all("letter").filter(({ opened }) => !opened).length,
  },
  kitchen: {
    Sheet: KitchenSheet,
    count: ({ view }) => view.all("pan").filter(({ served }) => !served).length,
  },
  shop: { Sheet: ShopSheet },
  altar: { Sheet: AltarSheet },
  radio: { Sheet: RadioSheet },
  ball: { Sheet: TakeUpBall },
};
