/** The words that float up from an event's tile. */

import { colorOf, nameOf } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { signals } from "../game/palette";
import type { GameEvent } from "../game/view";
import { signed, t } from "../text/text";

export interface Caption {
  text: string;
  color: string;
}

export function captionOf({ catalogue, seating }: Colony, event: GameEvent): Caption | undefined {
  const { amount } = event;
  const ours = event.team === seating.team;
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
    case "cave_opened":
    case "collided":
      return { text: t(`caption.${event.name}`), color: "#ffffff" };
    case "checked_in":
    case "lapped":
    case "rescued":
      return ours
        ? { text: t(`caption.${event.name}`, { count: amount }), color: good }
        : undefined;
    case "skipped":
    case "put_back":
    case "noticed":
    case "captured":
      return { text: t(`caption.${event.name}`, { count: amount }), color: bad };
    case "noise":
      return { text: t("caption.noise"), color: "#ffffff" };
    case "boosted": {
      const text = t("caption.boosted", { change: signed(amount) });
      return ours ? { text, color: amount > 0 ? good : bad } : undefined;
    }
    case "item_found":
    case "lifted":
      return ours ? { text: name, color: "#ffe9a8" } : undefined;
    case "delivered":
      return { text: `+${amount}`, color: good };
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
