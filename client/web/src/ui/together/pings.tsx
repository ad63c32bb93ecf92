/** Marking a tile for one's allies. */

import { useLayoutEffect } from "preact/hooks";
import type { Controller } from "../../game/controller";
import { playSound } from "../../game/sound";
import type { Hex } from "../../generated/schema";
import type { Ping } from "../../net/messages";
import type { Board } from "../../scene/board";
import { t } from "../../text/text";
import { useChanges } from "../hooks";
import { usePlay } from "../hud/context";
import { Icon } from "../widgets";

const ICONS = { look: "eye", attack: "dagger", defend: "shield" } as const;

/** Without a tile, the next click on the map chooses one. */
export function sendPing(controller: Controller, kind: Ping["kind"], tile?: Hex): void {
  const done = async (at: Hex): Promise<void> => {
    await controller.colony.match.connection.request("ping", { tile: at, kind });
  };
  controller.pick({ prompt: t("aim.prompt", { name: t(`ping.${kind}`) }), radius: 0, done });
  if (tile) controller.click(tile, false);
}

export function PingButtons() {
  const { controller } = usePlay();
  return (
    <div class="buttons pings">
      {(Object.keys(ICONS) as Ping["kind"][]).map((kind) => (
        <button
          key={kind}
          type="button"
          title={t(`ping.${kind}`)}
          onClick={() => sendPing(controller, kind)}
        >
          <Icon name="pin" />
          <Icon name={ICONS[kind]} />
        </button>
      ))}
    </div>
  );
}

/** A mark that is off the screen stays at its edge. Pressing it looks there. */
function Mark({ board, ping }: { board: Board; ping: Ping }) {
  const { controller, colony } = usePlay();
  const { x, y } = board.locate(ping.tile);
  useChanges(board);
  useLayoutEffect(() => playSound("pinged"), [ping]);
  return (
    <button
      type="button"
      class={`ping ${ping.kind}`}
      style={{ "--x": `${x}px`, "--y": `${y}px` }}
      onClick={() => controller.focus.notify(ping.tile)}
    >
      <Icon name={ICONS[ping.kind]} />
      <bdi>{colony.playerName(ping.seat)}</bdi>
      <small>{t(`ping.${ping.kind}`)}</small>
    </button>
  );
}

export function PingMarks({ board }: { board: Board }) {
  const { pings } = usePlay().colony.match.talk;
  return (
    <>
      {[...pings].map(([seat, ping]) => (
        <Mark key={seat} board={board} ping={ping} />
      ))}
    </>
  );
}
