import { useLayoutEffect, useState } from "preact/hooks";
import type { Connection } from "../net/connection";
import { t } from "../text/text";
import { useChanges } from "./hooks";
import { Adoption } from "./lobby/key";
import { Lobby } from "./lobby/lobby";
import { Welcome } from "./lobby/welcome";
import { MatchScreen } from "./match";
import { LOBBY_LINK, routeOf } from "./route";

function Notice({ connection }: { connection: Connection }) {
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

export function App({ connection }: { connection: Connection }) {
  const [hash, setHash] = useState(location.hash);
  const { match, key, ...rest } = routeOf(hash);
  useChanges(connection);
  useLayoutEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  useLayoutEffect(() => {
    // A secret key must not stay in the address bar, from where links are copied.
    if (key) history.replaceState(null, "", LOBBY_LINK);
  }, [key]);

  let screen = <Lobby connection={connection} />;
  if (!connection.identity.name || connection.status === "refused")
    screen = <Welcome connection={connection} />;
  else if (match)
    screen = <MatchScreen key={hash} connection={connection} admission={{ ...rest, match }} />;
  return (
    <>
      {screen}
      {key && <Adoption identity={connection.identity} secret={key} onClose={() => setHash("")} />}
      <Notice connection={connection} />
    </>
  );
}
