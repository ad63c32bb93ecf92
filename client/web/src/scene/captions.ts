/** The words that float up from an event's tile. */

import { colorOf, nameOf } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { signals } from "../game/palette";
import type { GameEvent } from "../game/view";
import { t } from "../text/text";

export interface Caption {
  text: string;
  color: string;
}

export function captionOf({ catalogue }: Colony, event: GameEvent): Caption | undefined {
  const { amount } = event;
  const { good, bad } = signals();
  const subject = event.section && catalogue.at(event.section, event.subject);
  const name = subject ? nameOf(subject) : "";
  switch (event.name) {
    case "hurt":
      return { text: `−${amount}`, color: bad };
    case "healed":
      return { text: `+${amount}`, color: good };
    case "missed":
    case "ambushed":
    case "collided":
      return { text: t(`caption.${event.name}`), color: "#ffffff" };
    case "produced":
    case "scooped":
      return subject && { text: `+${amount} ${name}`, color: colorOf(subject) };
    case "robbed":
      return { text: `−${amount} ${name}`, color: bad };
    case "built":
    case "trained":
    case "researched":
    case "modified":
      return { text: name, color: "#ffe9a8" };
    default:
      return undefined;
  }
}
