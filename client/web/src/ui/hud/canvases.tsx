/** The board's place in the page. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../net/messages";
import { Board } from "../../scene/board";
import { t } from "../../text/text";
import { Problem } from "../widgets";
import { usePlay } from "./context";

/** The canvas carries its Board as `board`, through which scripts can find a tile on the screen. */
export function Canvases({ onReady }: { onReady(board: Board): void }) {
  const { controller } = usePlay();
  const scene = useRef<HTMLCanvasElement>(null);
  const labels = useRef<HTMLCanvasElement>(null);
  const [problem, setProblem] = useState("");
  useLayoutEffect(() => {
    if (!scene.current || !labels.current) return;
    try {
      const board = new Board(scene.current, labels.current, controller);
      Object.assign(scene.current, { board });
      board.listen(() => document.body.style.setProperty("--yaw", `${board.rig.now.yaw}rad`));
      onReady(board);
      return () => board.dispose();
    } catch (error) {
      return setProblem(t("error.webgl", { reason: messageOf(error) }));
    }
  }, []);
  return (
    <div class={controller.aimed || controller.picking ? "board aiming" : "board"}>
      <canvas ref={scene} class="scene" />
      <canvas ref={labels} class="labels" />
      <Problem text={problem} />
    </div>
  );
}
