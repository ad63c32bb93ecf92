/** Who can sit in a seat. */

import type { Player } from "../net/messages";
import { t } from "../text/text";

export const BOTS = ["weak", "fair", "strong"] as const;

/** The server names its bots in English, so one that the catalogue knows is named from there. */
export function nameOfPlayer({ name, bot }: Player): string {
  const known = BOTS.find((one) => one === bot);
  return known ? t(`bot.${known}`) : name;
}
