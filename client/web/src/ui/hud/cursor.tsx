/** The note beside the cursor: what a click would do there, or else what is there. */

import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { nameOf } from "../../game/catalogue";
import type { Colony } from "../../game/colony";
import type { Forecast } from "../../game/controller";
import { keycap } from "../../game/keys";
import { matterAt, warmthAt } from "../../game/matter";
import { describeHit, offerLabel } from "../../game/offers";
import { type Hex, MarkWords, type Piece } from "../../generated/schema";
import type { Board } from "../../scene/board";
import type { Pixel } from "../../scene/rig";
import { t } from "../../text/text";
import { usePlay } from "./context";
import { doingOf } from "./selection";

const OFFSET = 24;
const MARGIN = 4;

function describeTile(colony: Colony, tile: Hex): string {
  const { view, catalogue } = colony;
  const [terrain, flowers, buds, cracks, height] = (
    ["terrain", "flowers", "buds", "cracks", "height"] as const
  ).map((layer) => view.tile(layer, tile));
  const warmth = warmthAt(colony, tile);
  if (!terrain) return t("tile.unseen");
  const hardness = catalogue.at("terrains", terrain).rock?.hardness;
  const facts = [
    nameOf(catalogue.at("terrains", terrain)),
    height && t("tile.height", { height }),
    flowers && t("tile.flowers", { count: flowers }),
    flowers && !buds && t("tile.wilting"),
    buds && !flowers && t("tile.buds"),
    ...matterAt(colony, tile).map(({ material, depth }) =>
      t("tile.matter", { name: nameOf(material), depth }),
    ),
    warmth && t("tile.degrees", { degrees: view.game.air + warmth }),
    hardness && t("tile.hardness", { left: hardness - view.tile("wear", tile), hardness }),
    cracks && t(cracks === 2 ? "tile.falling" : "tile.cracked"),
    colony.isFading(tile) && t("tile.fading"),
    !view.isLit(tile) && t("tile.remembered"),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** One of each lot of pieces that would read the same, and how many it stands for. */
function heaps(colony: Colony, pieces: Piece[]): { piece: Piece; count: number }[] {
  const alike = new Map<string, { piece: Piece; count: number }>();
  for (const piece of pieces) {
    const words = `${piece.kind} ${doingOf(colony, piece)}`;
    alike.set(words, { piece, count: (alike.get(words)?.count ?? 0) + 1 });
  }
  return [...alike.values()];
}

function Outlook({ offer, marks, hits, refusal, points }: Forecast) {
  const { colony, view, catalogue } = usePlay();
  return (
    <>
      <b>
        {offerLabel(colony, offer)}{" "}
        {!!points && <small>{t("offer.points", { count: points })}</small>}
      </b>
      {marks.some(([mark]) => MarkWords[mark] === "risk") && (
        <span class="bad">{t("cursor.cracks")}</span>
      )}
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

/** Beside a pixel, on the side that has room. A finger would hide it, so there it goes above. */
function placeBeside(note: HTMLElement, { x, y }: Pixel, above: boolean): void {
  const { offsetWidth: width, offsetHeight: height } = note;
  const beside = (at: number, size: number, room: number): number =>
    at + OFFSET + size < room ? at + OFFSET : at - OFFSET - size;
  const within = (at: number, size: number, room: number): number =>
    Math.max(MARGIN, Math.min(at, room - size - MARGIN));
  const left = above ? x - width / 2 : beside(x, width, innerWidth);
  const top = above ? y - height - 2 * OFFSET : beside(y, height, innerHeight);
  note.style.translate = `${within(left, width, innerWidth)}px ${within(top, height, innerHeight)}px`;
}

export function CursorNote({ board }: { board: Board }) {
  const { controller, colony, catalogue } = usePlay();
  const { hover, pointer } = controller;
  const note = useRef<HTMLDivElement>(null);
  const mouse = useRef<Pixel>({ x: 0, y: 0 });
  const place = (): void => {
    const { hover, pointer } = controller;
    if (!note.current || !hover) return;
    const at = pointer === "mouse" ? mouse.current : board.locate(hover);
    placeBeside(note.current, at, pointer === "tap" || pointer === "press");
  };
  useLayoutEffect(place);
  useLayoutEffect(() => {
    const follow = ({ clientX: x, clientY: y }: PointerEvent): void => {
      mouse.current = { x, y };
      place();
    };
    const stop = board.listen(place);
    addEventListener("pointermove", follow);
    return () => {
      stop();
      removeEventListener("pointermove", follow);
    };
  }, [board]);
  const terrain = (hover && colony.view.tile("terrain", hover)) || undefined;
  const pieces = hover ? colony.piecesAt(hover) : [];
  const forecast = controller.preview.answer;
  const explains = pointer === "press";
  const confirms = !!controller.picking || (!!forecast && !forecast.refusal);
  return (
    <div
      ref={note}
      class="tip cursor"
      hidden={!hover}
      data-tile={hover?.join(",")}
      aria-live={pointer === "keys" ? "polite" : "off"}
    >
      {forecast && <Outlook {...forecast} />}
      {(explains || !forecast?.hits.length) &&
        heaps(colony, pieces).map(({ piece, count }) => (
          <Fragment key={piece.id}>
            <b>
              {nameOf(catalogue.kindOf(piece))} {count > 1 && `× ${count} `}
              <small>{doingOf(colony, piece)}</small>
            </b>
            {(explains || (catalogue.kindOf(piece).energy && !colony.owns(piece))) && (
              <span>{catalogue.kindOf(piece).about}</span>
            )}
          </Fragment>
        ))}
      {hover && <small>{describeTile(colony, hover)}</small>}
      {terrain && (explains || (!forecast && pieces.length === 0)) && (
        <small>{catalogue.at("terrains", terrain).about}</small>
      )}
      {confirms && pointer !== "mouse" && (
        <b>{pointer === "keys" ? t("cursor.key", { key: keycap("confirm") }) : t("cursor.tap")}</b>
      )}
    </div>
  );
}
