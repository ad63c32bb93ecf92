/** The note beside the cursor: what a click would do there, or else what is there. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { nameOf } from "../../game/catalogue";
import type { Colony } from "../../game/colony";
import type { Forecast } from "../../game/controller";
import { describeHit, offerLabel } from "../../game/offers";
import type { Hex } from "../../generated/schema";
import { t } from "../../text/text";
import { usePlay } from "./context";
import { doingOf } from "./selection";

const OFFSET = 24;

function describeTile(colony: Colony, tile: Hex): string {
  const { view, catalogue } = colony;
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
    colony.isFading(tile) && t("tile.fading"),
    !view.isLit(tile) && t("tile.remembered"),
  ];
  return facts.filter(Boolean).join(" · ");
}

function Outlook({ offer, hits, refusal, points }: Forecast) {
  const { colony, view, catalogue } = usePlay();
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
  const terrain = (hover && colony.view.tile("terrain", hover)) || undefined;
  const pieces = hover ? colony.piecesAt(hover) : [];
  const forecast = controller.preview.answer;
  return (
    <div ref={note} class="tip cursor" hidden={!hover} data-tile={hover?.join(",")}>
      {forecast && <Outlook {...forecast} />}
      {!forecast?.hits.length &&
        pieces.map((piece) => (
          <b key={piece.id}>
            {nameOf(catalogue.kindOf(piece))} <small>{doingOf(colony, piece)}</small>
          </b>
        ))}
      {hover && <small>{describeTile(colony, hover)}</small>}
      {terrain && !forecast && pieces.length === 0 && (
        <small>{catalogue.at("terrains", terrain).about}</small>
      )}
    </div>
  );
}
