/** The conversation that the player is in. The view says where it stands, and the server words it. */

import type { Conversation } from "../generated/schema";
import type { Moment } from "../net/messages";
import type { Entry } from "./catalogue";
import type { Colony } from "./colony";

/** Only the player whose it is can read a conversation, and only while the game runs. */
export function conversationOf({ view, seating, match }: Colony): Conversation | undefined {
  if (match.watching || view.game.over) return undefined;
  const own = view.all("conversation").filter(({ seat }) => seat === seating.seat);
  return own.find(({ waiting }) => waiting);
}

/** Whether those are the words for where the conversation stands now. */
export function isCurrent(colony: Colony, { row, answers }: Moment): boolean {
  const conversation = conversationOf(colony);
  return conversation?.id === row && conversation.answers === answers;
}

/** What a speaker looks like: its own art, over that of its kind of piece. */
export function likenessOf({ catalogue }: Colony, speaker: Entry): Entry {
  const kind = speaker.piece ? catalogue.find("pieces", speaker.piece) : undefined;
  if (!speaker.art) return kind ?? speaker;
  const art = { ...kind?.art, ...speaker.art };
  const isFigure = !speaker.art.icon && (art.model || art.parts);
  return {
    id: `speaker ${speaker.id}`,
    name: speaker.name,
    art,
    class: isFigure ? (kind?.class ?? "unit") : undefined,
  };
}
