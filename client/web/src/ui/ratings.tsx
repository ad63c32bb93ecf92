/** A contest's ratings: the best, and those of the players in a match. */

import type { Match } from "../game/match";
import type { Connection } from "../net/connection";
import type { Standing } from "../net/messages";
import { t } from "../text/text";
import { useLoaded } from "./hooks";

const ROWS = 10;

function Ratings(props: { connection: Connection; title: string; standings: Standing[] }) {
  if (props.standings.length === 0) return null;
  return (
    <section class="leaderboard ratings">
      <h3>{props.title}</h3>
      <table>
        <thead>
          <tr>
            <th>{t("board.name")}</th>
            <th class="number">{t("rating.rating")}</th>
            <th class="number">{t("rating.games")}</th>
          </tr>
        </thead>
        <tbody>
          {props.standings.map(({ key, name, rating, deviation, games }) => (
            <tr key={String(key)} class={props.connection.identity.is(key) ? "own" : ""}>
              <td>
                <bdi>{name}</bdi>
              </td>
              <td class="number">
                {rating} <small>± {2 * deviation}</small>
              </td>
              <td class="number">{games}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** The best, and after them the player, wherever they stand. */
export function Ladder({ connection, scenario }: { connection: Connection; scenario: string }) {
  const { identity } = connection;
  const read = async (): Promise<Standing[]> => {
    const best = (await connection.request("ratings", { scenario })).ratings.slice(0, ROWS);
    if (best.some(({ key }) => identity.is(key))) return best;
    const own = await connection.request("ratings", { scenario, keys: [identity.key] });
    return [...best, ...own.ratings];
  };
  const { value = [] } = useLoaded(read, [scenario, connection.status, identity.name]);
  return <Ratings connection={connection} title={t("rating.best")} standings={value} />;
}

export function MatchRatings({ match: { connection, roster, seating, over } }: { match: Match }) {
  const keys = roster?.rated ? roster.seats.flatMap((player) => player?.key ?? []) : [];
  const read = async (): Promise<Standing[]> =>
    keys.length === 0
      ? []
      : (await connection.request("ratings", { scenario: seating?.scenario, keys })).ratings;
  const { value = [] } = useLoaded(read, [keys, !over, connection.status]);
  const title = t(over ? "rating.after" : "rating.before");
  return <Ratings connection={connection} title={title} standings={value} />;
}
