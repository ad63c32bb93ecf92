/** The campaigns in the lobby: each with its picture, the player's slots, and a new one. */

import { useState } from "preact/hooks";
import { type Catalogue, nameOf } from "../../game/catalogue";
import { settings } from "../../game/settings";
import type { Connection } from "../../net/connection";
import type { Scenario, Slot } from "../../net/messages";
import { dateOf, t } from "../../text/text";
import { type Attempt, useAttempt, useLoaded } from "../hooks";
import { Poster } from "../lobby/scenarios";
import { linkTo } from "../route";
import { Icon, Problem, SureButton } from "../widgets";

async function begin(connection: Connection, scenario: string): Promise<void> {
  const { match } = await connection.request("begin", { scenario });
  location.hash = linkTo({ campaign: match });
}

/** Goes on with the newest slot, or begins the first campaign. */
export async function enterCampaign(connection: Connection): Promise<void> {
  const { campaigns, slots } = await connection.request("campaigns");
  const newest = slots.at(-1);
  if (newest) location.hash = linkTo({ campaign: newest.match });
  else if (campaigns[0]) await begin(connection, campaigns[0].id);
}

function SlotRow(props: { slot: Slot; catalogue?: Catalogue; onDelete(): void }) {
  const { slot, catalogue, onDelete } = props;
  const name = (shelf: "quests" | "endings", id: string): string =>
    nameOf(catalogue?.find(shelf, id) ?? { id });
  const note = slot.away
    ? t("campaign.away", { quest: name("quests", slot.away) })
    : slot.ending
      ? t("campaign.finished", { ending: name("endings", slot.ending) })
      : t("campaign.begun", { date: dateOf(slot.started) });
  return (
    <li class="tray" data-slot={slot.match}>
      <div>
        <b>{`${t("hud.day", { day: slot.day })} · ${t("campaign.done", { count: slot.quests })}`}</b>
        <small>{note}</small>
      </div>
      <a class="button current" href={linkTo({ campaign: slot.match })}>
        {t("campaign.continue")}
      </a>
      <SureButton
        label={t("campaign.delete")}
        sureLabel={t("campaign.deleteSure")}
        onSure={onDelete}
      />
    </li>
  );
}

function Saga(props: {
  connection: Connection;
  catalogue?: Catalogue;
  campaign: Pick<Scenario, "id" | "name" | "about">;
  slots: Slot[];
  canBegin: boolean;
  attempt: Attempt;
  onDeleted(): void;
}) {
  const { connection, catalogue, campaign, slots, attempt } = props;
  const remove = ({ match }: Slot): void =>
    attempt.run(() => connection.request("abandon", { match }).then(props.onDeleted));
  return (
    <section class="panel saga" data-campaign={campaign.id}>
      <Poster catalogue={catalogue} id={campaign.id} />
      <div class="blurb">
        <small>{t("campaign.title")}</small>
        <h2>{campaign.name}</h2>
        <p>{campaign.about}</p>
      </div>
      {props.canBegin && (
        <button
          type="button"
          class={slots.length ? "" : "primary"}
          disabled={attempt.busy}
          onClick={() => attempt.run(() => begin(connection, campaign.id))}
        >
          <Icon name={slots.length ? "plus" : "play"} color="currentcolor" />
          {t(slots.length ? "campaign.another" : "campaign.begin")}
        </button>
      )}
      {slots.length > 0 && (
        <ul>
          {slots.map((slot) => (
            <SlotRow
              key={slot.match}
              slot={slot}
              catalogue={catalogue}
              onDelete={() => remove(slot)}
            />
          ))}
        </ul>
      )}
    </section>
  );
}

export function Campaigns({
  connection,
  catalogue,
}: {
  connection: Connection;
  catalogue?: Catalogue;
}) {
  const [deletions, setDeletions] = useState(0);
  const attempt = useAttempt();
  const { value } = useLoaded(
    () => connection.request("campaigns", { language: settings.get("language") }),
    [connection.status, deletions],
  );
  if (!value) return null;
  const { campaigns, slots, most } = value;
  // A slot outlasts its campaign's removal from the installed pack.
  const ids = new Set([...campaigns.map(({ id }) => id), ...slots.map(({ scenario }) => scenario)]);
  return (
    <>
      {[...ids].map((id) => {
        const installed = campaigns.find((campaign) => campaign.id === id);
        return (
          <Saga
            key={id}
            connection={connection}
            catalogue={catalogue}
            campaign={installed ?? { id, name: nameOf({ id }), about: "" }}
            slots={slots.filter(({ scenario }) => scenario === id)}
            canBegin={!!installed && slots.length < most}
            attempt={attempt}
            onDeleted={() => setDeletions(deletions + 1)}
          />
        );
      })}
      <Problem text={attempt.problem} />
    </>
  );
}
