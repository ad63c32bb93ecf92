/**
 * What a plain click does on something that cannot be walked on, such as rock or a container: it
 * uses an action whose art is `handy`, or from afar it walks up to the tile.
 */

import { type Hex, MarkWords, type Piece, TEAM_NEUTRAL } from "../generated/schema";
import type { Offer, Preview } from "../net/messages";
import type { Colony } from "./colony";
import { hexDistance } from "./hex";
import { subjectOf } from "./offers";

export function isHandy(colony: Colony, offer: Offer): boolean {
  return !!subjectOf(colony, offer).art?.handy;
}

export function invitesWork(colony: Colony, tile: Hex): boolean {
  const { view, catalogue } = colony;
  const terrain = view.tile("terrain", tile);
  const isWorkable = (piece: Piece): boolean => {
    const { slight, energy } = catalogue.kindOf(piece);
    return piece.team === TEAM_NEUTRAL && !colony.isUnit(piece) && (!slight || !!energy?.capacity);
  };
  const isRock = terrain > 0 && !!catalogue.at("terrains", terrain).rock?.hardness;
  return isRock || colony.piecesAt(tile).some(isWorkable);
}

/** Of the tiles that a move is offered, the one beside `tile` that is nearest to the piece. */
export function placeBeside(piece: Piece, tile: Hex, moves: Preview | undefined): Hex | undefined {
  return (moves?.marks ?? [])
    .filter(([mark, q, r]) => MarkWords[mark] === "option" && hexDistance([q, r], tile) === 1)
    .map(([, q, r]): Hex => [q, r])
    .sort((a, b) => hexDistance(a, piece.at) - hexDistance(b, piece.at))[0];
}
