import { useLayoutEffect, useState } from "preact/hooks";
import type { Connection } from "../net/connection";
import { t } from "../text/text";
import { useChanges } from "./hooks";
import { Lobby } from "./lobby/lobby";
import { Welcome } from "./lobby/welcome";
import { MatchScreen } from "./match";
import { linkedMatch } from "./route";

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
  const [match, setMatch] = useState(linkedMatch);
  useChanges(connection);
  useLayoutEffect(() => addEventListener("hashchange", () => setMatch(linkedMatch())), []);

  let screen = <Lobby connection={connection} />;
  if (!connection.identity.name || connection.status === "refused")
    screen = <Welcome connection={connection} />;
  else if (match) screen = <MatchScreen key={match} connection={connection} id={match} />;
  return (
    <>
      {screen}
      <Notice connection={connection} />
    </>
  );
}
