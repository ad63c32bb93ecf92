/** The way into a replay: from a link, or from a run file that is chosen or dropped. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Colony } from "../../game/colony";
import { type Reel, Replay, reelOf } from "../../game/replay";
import type { Connection } from "../../net/connection";
import { messageOf } from "../../net/messages";
import { t } from "../../text/text";
import { useChanges } from "../hooks";
import { Game } from "../hud/game";
import { Antechamber } from "../match";
import { linkTo, type Route } from "../route";
import { useReloadHold } from "../upgrade";
import { Problem } from "../widgets";

/** The last file that was given. An address cannot hold it. */
let held: Reel | undefined;

export async function watchFile(file: Blob): Promise<void> {
  held = await reelOf(file);
  location.hash = linkTo({ replay: held.run });
}

/** Gives the reason why the last file that was dropped on this page cannot be shown. */
export function useDroppedRuns(page: string): string {
  const [problem, setProblem] = useState("");
  useLayoutEffect(() => setProblem(""), [page]);
  useLayoutEffect(() => {
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      watchFile(file).catch((error) => setProblem(messageOf(error)));
    });
  }, []);
  return problem;
}

const wholeOr = (text: string | undefined, least: number): number =>
  Math.max(least, Number.parseInt(text ?? "", 10) || least);

export function ReplayScreen({ connection, route }: { connection: Connection; route: Route }) {
  const replay = useMemo(() => {
    const run = route.replay ?? "";
    const reel = held?.run === run ? held : { run };
    return new Replay(connection, reel, wholeOr(route.turn, 1), wholeOr(route.team, 0));
  }, []);
  useLayoutEffect(() => {
    replay.enter();
    return () => replay.leave();
  }, []);
  useChanges(replay);
  useReloadHold(!!held && held.run === route.replay);
  const { seating, catalogue, view, problem } = replay;
  const ready = seating && catalogue && view;
  const colony = useMemo(
    () => ready && new Colony(replay, seating, catalogue),
    [!!ready, seating?.team],
  );
  if (problem)
    return (
      <Antechamber>
        <Problem text={problem} />
      </Antechamber>
    );
  if (colony) return <Game key={colony.seating.team} colony={colony} />;
  return <p class="page loading">{t("app.loading")}</p>;
}
