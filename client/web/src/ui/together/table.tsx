/** What a running match has for its company, above the turn's controls. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { bindingsOf, isForGame } from "../../game/keys";
import type { Board } from "../../scene/board";
import { t } from "../../text/text";
import { useChanges } from "../hooks";
import { usePlay } from "../hud/context";
import { IconButton } from "../hud/tip";
import { Chat, hasAllies, Said } from "./chat";
import { Countdown, PauseButton } from "./clock";
import { PingButtons, PingMarks, sendPing } from "./pings";
import { Players } from "./players";
import { ViewChoice } from "./watch";

/** Closed, it shows the last line that has not been read. */
function Talking() {
  const { controller, colony } = usePlay();
  const { talk, roster, watching } = colony.match;
  const [open, setOpen] = useState(false);
  const [calls, setCalls] = useState(0);
  const box = useRef<HTMLDivElement>(null);
  const read = useRef(-1);
  if (open) read.current = talk.lines.at(-1)?.line ?? -1;
  const unread = talk.lines.filter(({ line }) => line > read.current);
  const last = unread.at(-1);
  const show = (): void => {
    setOpen(true);
    setCalls((count) => count + 1);
  };
  useLayoutEffect(() => box.current?.querySelector("input")?.focus(), [calls]);
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const binding = isForGame(event) && !event.repeat && bindingsOf(event.code)[0];
      if (binding === "ping" && !watching) sendPing(controller, "look", controller.hover);
      if (binding !== "chat") return;
      event.preventDefault();
      show();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
  return (
    <>
      <div class="talking" ref={box}>
        {open && !watching && roster && hasAllies(roster, colony.seating.seat) && <PingButtons />}
        {open && <Chat match={colony.match} />}
        {last && (
          <p class="panel unread" role="status">
            <Said line={last} />
          </p>
        )}
      </div>
      <IconButton
        icon="chat"
        label={t("chat.title")}
        about={last && t("hud.unread", { count: unread.length })}
        count={unread.length}
        expanded={open}
        onClick={() => (open ? setOpen(false) : show())}
      />
    </>
  );
}

export function Table({ board }: { board?: Board }) {
  const { match } = usePlay().colony;
  const [open, setOpen] = useState<"players">();
  const close = (): void => setOpen(undefined);
  useChanges(match.talk);
  return (
    <div class="table">
      <ViewChoice match={match} />
      <Countdown match={match} />
      {!match.watching && <PauseButton match={match} />}
      {(match.roster?.seats.length ?? 0) > 1 && <Talking />}
      <IconButton icon="people" label={t("players.title")} onClick={() => setOpen("players")} />
      {board && <PingMarks board={board} />}
      {open === "players" && <Players match={match} onClose={close} />}
    </div>
  );
}
