/** The known world at a glance. A click or a drag on it moves the camera. */

import { useEffect, useRef } from "preact/hooks";
import { colorOf, teamColor } from "../../game/catalogue";
import type { Colony } from "../../game/colony";
import { hexCentre } from "../../game/hex";
import type { Hex } from "../../generated/schema";
import type { Board } from "../../scene/board";
import { t } from "../../text/text";
import { usePlay } from "./context";

const [WIDTH, HEIGHT] = [448, 288];
const DOT_PIXELS = 5;
/** A larger map is sampled. */
const MAX_TILES_ACROSS = 128;

/** Paints the tiles that have been seen, and returns the transform that fits them to the canvas. */
function paintMap(colony: Colony, pen: CanvasRenderingContext2D): DOMMatrix {
  const { view, catalogue } = colony;
  const stride = Math.ceil(Math.max(view.width, view.height) / MAX_TILES_ACROSS);
  const seen: Hex[] = [];
  for (let r = 0; r < view.height; r += stride) {
    for (let q = 0; q < view.width; q += stride)
      if (view.tile("terrain", [q, r])) seen.push([q, r]);
  }
  const land = seen.filter(
    (tile) => !catalogue.at("terrains", view.tile("terrain", tile)).art?.water,
  );
  const centres = [colony.seat.home, ...land].map(hexCentre);
  const [xs, zs] = [centres.map(({ x }) => x), centres.map(({ z }) => z)];
  const [left, right, top, bottom] = [
    Math.min(...xs),
    Math.max(...xs),
    Math.min(...zs),
    Math.max(...zs),
  ];
  const scale = Math.min(WIDTH / (right - left + 12), HEIGHT / (bottom - top + 12));
  const fit = new DOMMatrix()
    .translate(WIDTH / 2, HEIGHT / 2)
    .scale(scale)
    .translate(-(left + right) / 2, -(top + bottom) / 2);
  const dab = (tile: Hex, color: string): void => {
    const { x, z } = hexCentre(tile);
    pen.fillStyle = color;
    pen.fillRect(x - 0.88, z - 0.77, 1.76 * stride, 1.54 * stride);
  };
  pen.reset();
  pen.setTransform(fit);
  for (const tile of seen) {
    pen.globalAlpha = view.isLit(tile) ? 1 : 0.5;
    dab(tile, colorOf(catalogue.at("terrains", view.tile("terrain", tile))));
  }
  pen.globalAlpha = 1;
  Object.assign(pen, { strokeStyle: "#20140a", lineWidth: 2 / scale });
  for (const piece of view.all("piece")) {
    const kind = catalogue.kindOf(piece);
    if (kind.worker) continue;
    pen.fillStyle = kind.class === "prop" ? colorOf(kind) : teamColor(piece.team);
    for (const { x, z } of catalogue.tilesOf(piece).map(hexCentre)) {
      pen.beginPath();
      pen.arc(x, z, Math.max(0.8, DOT_PIXELS / scale), 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
  }
  return fit;
}

function paintFrame({ rig }: Board, pen: CanvasRenderingContext2D, fit: DOMMatrix): void {
  pen.reset();
  Object.assign(pen, { strokeStyle: "#fff6df", lineWidth: 2 });
  for (const [x = 0, y = 0] of [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ]) {
    const corner = rig.groundUnder({ x: x * innerWidth, y: y * innerHeight }, 0);
    const point = fit.transformPoint({ x: corner.x, y: corner.z });
    pen.lineTo(point.x, point.y);
  }
  pen.closePath();
  pen.stroke();
}

export function Minimap({ board }: { board: Board }) {
  const { colony } = usePlay();
  const map = useRef<HTMLCanvasElement>(null);
  const frame = useRef<HTMLCanvasElement>(null);
  const fit = useRef(new DOMMatrix());
  useEffect(() => {
    const [mapPen, framePen] = [map, frame].map((canvas) => canvas.current?.getContext("2d"));
    if (!mapPen || !framePen) return;
    const reframe = (): void => paintFrame(board, framePen, fit.current);
    const repaint = (): void => {
      fit.current = paintMap(colony, mapPen);
      reframe();
    };
    repaint();
    const stops = [colony.match.changes.listen(repaint), board.listen(reframe)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [board]);
  const travel = (event: PointerEvent): void => {
    if (event.buttons !== 1 || !frame.current) return;
    const zoom = WIDTH / frame.current.clientWidth;
    const { x, y } = fit.current
      .inverse()
      .transformPoint({ x: event.offsetX * zoom, y: event.offsetY * zoom });
    board.steer((rig) => rig.lookAt({ x, z: y }));
  };
  return (
    <div class="panel minimap" role="img" aria-label={t("hud.map")}>
      <canvas ref={map} width={WIDTH} height={HEIGHT} />
      <canvas
        ref={frame}
        width={WIDTH}
        height={HEIGHT}
        onPointerDown={travel}
        onPointerMove={travel}
      />
    </div>
  );
}
