/** The lobby's row of scenarios, each with the pieces that its art casts. */

import { type Catalogue, colorOf } from "../../game/catalogue";
import { TEAM_WILD } from "../../generated/schema";
import type { Scenario } from "../../net/messages";
import { t } from "../../text/text";
import { Emblem } from "../widgets";

export function Poster({ catalogue, id }: { catalogue?: Catalogue; id: string }) {
  const entry = catalogue?.find("scenarios", id);
  if (!catalogue || !entry) return <span class="poster" />;
  const cast = entry.art?.cast?.map((piece) => catalogue.find("pieces", piece));
  return (
    <span class="poster" style={{ "--tint": colorOf(entry) }}>
      {(cast ?? [entry]).map((one, place) => (
        <Emblem key={place} entry={one} team={one.art?.model === "wasp" ? TEAM_WILD : 0} />
      ))}
    </span>
  );
}

export function Scenarios(props: {
  catalogue?: Catalogue;
  scenarios: Scenario[];
  chosen?: Scenario;
  onChoose(id: string): void;
}) {
  const { catalogue, scenarios, chosen, onChoose } = props;
  return (
    <nav class="scenarios" aria-label={t("lobby.scenarios")}>
      {scenarios.map(({ id, name, min_seats: least, max_seats: most }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === chosen?.id}
          data-scenario={id}
          onClick={() => onChoose(id)}
        >
          <Poster catalogue={catalogue} id={id} />
          <b>{name}</b>
          <small>{most === 1 ? t("setup.solo") : t("setup.players", { least, most })}</small>
        </button>
      ))}
    </nav>
  );
}
