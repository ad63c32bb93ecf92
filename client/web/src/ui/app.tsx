import { useLayoutEffect, useState } from "preact/hooks";
import { settings } from "../game/settings";
import type { Connection } from "../net/connection";
import { t } from "../text/text";
import { Backdrop } from "./backdrop";
import { CampaignScreen } from "./campaign/screen";
import { useChanges } from "./hooks";
import { Adoption } from "./lobby/key";
import { Lobby } from "./lobby/lobby";
import { Welcome } from "./lobby/welcome";
import { MatchScreen } from "./match";
import { Banners, Dismissed } from "./notices";
import { BoardScreen } from "./records/board";
import { DisputesScreen } from "./records/disputes";
import { PlayerScreen } from "./records/player";
import { RaceScreen, RunScreen } from "./records/run";
import { ReplayScreen, useDroppedRuns } from "./replay/screen";
import { LOBBY_LINK, type Route, routeOf } from "./route";
import { useSettings } from "./settings/page";
import { useReloadHold } from "./upgrade";

function Trouble({ connection }: { connection: Connection }) {
  const { status, identity } = connection;
  if (status !== "lost" && status !== "replaced") return null;
  return (
    <div class="notice" role="alert">
      {t(`status.${status}`)}
      {status === "replaced" && (
        <button type="button" onClick={() => connection.open(identity.name)}>
          {t("status.resume")}
        </button>
      )}
    </div>
  );
}

/** Boards, players and runs can be read with no name. All else takes a login. */
function Screen({ connection, hash }: { connection: Connection; hash: string }) {
  const route: Route = routeOf(hash);
  const { match, invite, watch, ghost, player, run, race } = route;
  if (route.board) return <BoardScreen connection={connection} route={route} />;
  if (player) return <PlayerScreen key={player} player={player} after={route.after} />;
  if (run) return <RunScreen key={run} connection={connection} run={run} turn={route.turn} />;
  if (connection.status === "dismissed") return <Dismissed connection={connection} />;
  if (!connection.identity.name || connection.status === "refused")
    return <Welcome connection={connection} invited={Object.keys(route).length > 0} />;
  if (route.replay) return <ReplayScreen key={hash} connection={connection} route={route} />;
  if (race) return <RaceScreen key={race} connection={connection} run={race} />;
  if (route.disputes) return <DisputesScreen connection={connection} />;
  if (route.campaign)
    return <CampaignScreen key={hash} connection={connection} hub={route.campaign} />;
  if (!match) return <Lobby connection={connection} />;
  const admission = { match, invite, watch, ghost };
  return <MatchScreen key={hash} connection={connection} admission={admission} />;
}

/** Tells the style sheets of the settings that they follow. */
function useLooks(): void {
  const [palette, still] = [settings.get("palette"), settings.get("reducedMotion")];
  useLayoutEffect(() => {
    Object.assign(document.documentElement.dataset, {
      palette,
      motion: still ? "reduced" : "full",
    });
  }, [palette, still]);
}

export function App({ connection }: { connection: Connection }) {
  const [hash, setHash] = useState(location.hash);
  const { key } = routeOf(hash);
  const dropProblem = useDroppedRuns(hash);
  useChanges(connection);
  useSettings();
  useLooks();
  useReloadHold(!!key);
  useLayoutEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  useLayoutEffect(() => {
    // A secret key must not stay in the address bar, from where links are copied.
    if (key) history.replaceState(null, "", LOBBY_LINK);
  }, [key]);

  return (
    <>
      <Backdrop />
      <Screen connection={connection} hash={hash} />
      {dropProblem && (
        <div class="notice" role="alert">
          {dropProblem}
        </div>
      )}
      {key && <Adoption identity={connection.identity} secret={key} onClose={() => setHash("")} />}
      <Banners connection={connection} />
      <Trouble connection={connection} />
    </>
  );
}
