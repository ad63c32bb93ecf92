/** The known world at a glance. A click or a drag on it moves the camera. */

import { useEffect, useRef } from "preact/hooks";
import { Vector2 } from "three";
import { colorOf, teamColor } from "../../game/catalogue";
import type { Colony } from "../../game/colony";
import { hexCentre } from "../../game/hex";
import { settings } from "../../game/settings";
import type { Atlas } from "../../scene/atlas";
import type { Board } from "../../scene/board";
import { t } from "../../text/text";
import { usePlay } from "./context";

const [WIDTH, HEIGHT] = [448, 288];
const DOT_PIXELS = 5;
/** In tiles' radii, around the land. */
const MARGIN = 12;
/** From the atlas's pixels, which are axial, to the ground. */
const AXIAL = new DOMMatrix([Math.sqrt(3), 0, Math.sqrt(3) / 2, 1.5, 0, 0]).translate(-0.5, -0.5);

/** Paints the tiles that have been seen, and returns the transform that fits them to the canvas. */
function paintMap(colony: Colony, atlas: Atlas, pen: CanvasRenderingContext2D): DOMMatrix {
  const { view, catalogue } = colony;
  const bounds = atlas.knownLand.isEmpty() ? atlas.known : atlas.knownLand;
  const [size, middle] = [bounds.getSize(new Vector2()), bounds.getCenter(new Vector2())];
  const scale = Math.min(WIDTH / (size.x + MARGIN), HEIGHT / (size.y + MARGIN));
  const fit = new DOMMatrix()
    .translate(WIDTH / 2, HEIGHT / 2)
    .scale(scale)
    .translate(-middle.x, -middle.y);
  pen.reset();
  pen.setTransform(fit.multiply(AXIAL));
  pen.imageSmoothingEnabled = scale < 1;
  pen.drawImage(atlas.chart, 0, 0);
  pen.setTransform(fit);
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
      fit.current = paintMap(colony, board.atlas, mapPen);
      reframe();
    };
    repaint();
    const stops = [
      colony.match.changes.listen(repaint),
      board.atlas.listen(repaint),
      settings.listen(repaint),
      board.listen(reframe),
    ];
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
