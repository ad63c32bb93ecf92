/** The note beside the cursor: what a click would do there, or else what is there. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { nameOf } from "../../game/catalogue";
import type { Colony } from "../../game/colony";
import { describeHit, offerLabel } from "../../game/offers";
import type { Hex } from "../../generated/schema";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { usePlay } from "./context";
import { doingOf } from "./selection";

const OFFSET = 24;

function describeTile({ view, catalogue }: Colony, tile: Hex): string {
  const [terrain, flowers, buds, smoke, height] = (
    ["terrain", "flowers", "buds", "smoke", "height"] as const
  ).map((layer) => view.tile(layer, tile));
  if (!terrain) return t("tile.unseen");
  const facts = [
    nameOf(catalogue.at("terrains", terrain)),
    height && t("tile.height", { height }),
    flowers && t("tile.flowers", { count: flowers }),
    flowers && !buds && t("tile.wilting"),
    buds && !flowers && t("tile.buds"),
    smoke && t("tile.smoke", { count: smoke }),
    !view.isLit(tile) && t("tile.remembered"),
  ];
  return facts.filter(Boolean).join(" · ");
}

function Forecast({ offer }: { offer: Offer }) {
  const { controller, colony, view, catalogue } = usePlay();
  const { hits = [], refusal, points } = controller.preview.answer ?? {};
  return (
    <>
      <b>
        {offerLabel(colony, offer)}{" "}
        {!!points && <small>{t("offer.points", { count: points })}</small>}
      </b>
      {refusal && <span class="bad">{refusal.message}</span>}
      {hits.map((hit) => {
        const piece = view.get("piece", hit.piece);
        return (
          piece && (
            <span key={piece.id} class={hit.most > 0 && !colony.isFoe(piece) ? "hit bad" : "hit"}>
              {nameOf(catalogue.kindOf(piece))}: {describeHit(hit)}
            </span>
          )
        );
      })}
    </>
  );
}

export function CursorNote() {
  const { controller, colony, catalogue } = usePlay();
  const note = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const follow = ({ clientX, clientY }: PointerEvent): void => {
      const shift = (at: number, room: number): string =>
        at < room ? `${at + OFFSET}px` : `calc(${at - OFFSET}px - 100%)`;
      note.current?.style.setProperty(
        "translate",
        `${shift(clientX, innerWidth - 300)} ${shift(clientY, innerHeight - 140)}`,
      );
    };
    addEventListener("pointermove", follow);
    return () => removeEventListener("pointermove", follow);
  }, []);
  const { hover } = controller;
  const offer = hover && controller.offerAt(hover);
  return (
    <div ref={note} class="tip cursor" hidden={!hover} data-tile={hover?.join(",")}>
      {offer && <Forecast offer={offer} />}
      {hover &&
        !offer &&
        colony.piecesAt(hover).map((piece) => (
          <b key={piece.id}>
            {nameOf(catalogue.kindOf(piece))} <small>{doingOf(colony, piece)}</small>
          </b>
        ))}
      {hover && <small>{describeTile(colony, hover)}</small>}
    </div>
  );
}
