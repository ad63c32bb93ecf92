/** What a station can open, by the `panel` in its art. Each is drawn in a StationSheet. */

import type { FunctionComponent } from "preact";
import { crewOf, questsOf } from "../../game/campaign";
import type { Colony } from "../../game/colony";
import { CrewSheet } from "./crew";
import { QuestSheet } from "./quests";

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
};
