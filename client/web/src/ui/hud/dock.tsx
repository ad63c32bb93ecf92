/** The bottom of the screen: the colony's commands, the hand of cards, and the end of the turn. */

import { nameOf } from "../../game/catalogue";
import type { IconName } from "../../game/icons";
import { BINDINGS, type Binding, keycap } from "../../game/keys";
import { groupOffers, offerLabel } from "../../game/offers";
import type { Card } from "../../generated/schema";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { Cost, Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { OfferButton, OfferTip, useHinted } from "./offer";
import { Tip } from "./tip";

/** These have places of their own. Every other command gets a tab. */
const ELSEWHERE = ["end_turn", "undo", "resign", "call_wave", "cancel", "play", "discard"];
const FIRST = ["build", "train", "research", "rally", "gift"];

function Tab({ name, offers }: { name: string; offers: Offer[] }) {
  const { controller, catalogue } = usePlay();
  const command = catalogue.find("commands", name);
  const hinted = useHinted(offers);
  const face = (
    <>
      <Emblem entry={command} />
      <b>{nameOf(command)}</b>
      {name in BINDINGS && <kbd>{keycap(name as Binding)}</kbd>}
    </>
  );
  const [first] = offers;
  if (first && offers.length === 1 && !first.subject) {
    return (
      <OfferButton offer={first}>
        {face}
        <OfferTip offer={first} />
      </OfferButton>
    );
  }
  return (
    <button
      type="button"
      class={hinted ? "hinted" : ""}
      data-drawer={name}
      aria-expanded={controller.drawer === name}
      onClick={() => controller.toggleDrawer(name)}
    >
      {face}
      {controller.drawer !== name && <Tip title={nameOf(command)}>{command.about}</Tip>}
    </button>
  );
}

export function Tabs({ onExport }: { onExport(): void }) {
  const { controller, colony } = usePlay();
  const groups = groupOffers(controller.colonyOffers);
  const others = [...groups.keys()].filter((name) => ![...FIRST, ...ELSEWHERE].includes(name));
  const tabs = (names: string[]) =>
    names.map((name) => <Tab key={name} name={name} offers={groups.get(name) ?? []} />);
  const first = FIRST.filter((name) => groups.has(name));
  if (!colony.scenario.sandbox) return <nav class="tabs">{tabs([...first, ...others])}</nav>;
  return (
    <>
      <nav class="tabs">
        {tabs(first)}
        <button type="button" onClick={onExport}>
          <Icon name="download" />
          <b>{t("export.open")}</b>
        </button>
      </nav>
      <nav class="tabs tools" aria-label={t("hud.editor")}>
        {tabs(others)}
      </nav>
    </>
  );
}

function HeldCard({ card }: { card: Card }) {
  const { controller, colony, view, catalogue, seat } = usePlay();
  const entry = catalogue.at("cards", card.def);
  const isForCard = ({ cmd }: Offer): boolean => cmd.card === card.id;
  const offer = controller.offersOf("play").find(isForCard);
  const discard = controller.offersOf("discard").find(isForCard);
  const own = view.all("card").filter((other) => other.seat === seat.number);
  const count = (pile: Card["pile"]): number => own.filter((other) => other.pile === pile).length;
  if (!offer) return null;
  return (
    <div class="held">
      <OfferButton offer={offer} class={entry.burns ? "card burns" : "card"}>
        <Emblem entry={entry} />
        <b>{nameOf(entry)}</b>
        <Cost catalogue={catalogue} amounts={offer.cost} stock={seat.stock} />
        {card.cooldown > 0 && <i class="cooldown">{card.cooldown}</i>}
        <OfferTip offer={offer}>
          {entry.burns && <small>{t("card.burns")}</small>}
          {card.cooldown > 0 && <small>{t("card.cooldown", { count: card.cooldown })}</small>}
          <small>{t("card.piles", { deck: count("deck"), burnt: count("burnt") })}</small>
        </OfferTip>
      </OfferButton>
      {discard && !discard.refusal && (
        <OfferButton offer={discard} class="discard" label={offerLabel(colony, discard)}>
          <Icon name="cross" />
          <OfferTip offer={discard} />
        </OfferButton>
      )}
    </div>
  );
}

export function Hand() {
  const { view, seat } = usePlay();
  const cards = view
    .all("card")
    .filter((card) => card.seat === seat.number && card.pile === "hand");
  return (
    <div class="hand">
      {cards.map((card) => (
        <HeldCard key={card.id} card={card} />
      ))}
    </div>
  );
}

function Shortcut(props: {
  icon: IconName;
  label: string;
  binding: Binding;
  enabled: boolean;
  count?: number;
  onClick(): void;
}) {
  return (
    <button
      type="button"
      aria-label={props.label}
      aria-disabled={!props.enabled}
      onClick={props.onClick}
    >
      <Icon name={props.icon} />
      <kbd>{keycap(props.binding)}</kbd>
      {!!props.count && <i class="count">{props.count}</i>}
      <Tip title={props.label} />
    </button>
  );
}

export function TurnControls() {
  const { controller, colony, catalogue } = usePlay();
  const [end] = controller.offersOf("end_turn");
  const [undo] = controller.offersOf("undo");
  const idle = colony.idleUnits.length;
  const players = colony.awaited.map(({ number }) => colony.playerName(number)).join(", ");
  return (
    <div class="turn">
      <Shortcut
        icon="bee"
        label={t("hud.nextIdle")}
        binding="nextIdle"
        enabled={colony.fighters.length > 0}
        count={idle}
        onClick={() => controller.selectNextIdle()}
      />
      <Shortcut
        icon="undo"
        label={nameOf(catalogue.find("commands", "undo"))}
        binding="undo"
        enabled={!!undo && !undo.refusal}
        onClick={() => controller.perform("undo")}
      />
      <Shortcut
        icon="skip"
        label={t("hud.skip")}
        binding="skipTurns"
        enabled={colony.isAwaited}
        onClick={() => controller.skipTurns()}
      />
      {end && colony.isAwaited ? (
        <OfferButton offer={end} class="primary">
          {offerLabel(colony, end)} <kbd>{keycap("endTurn")}</kbd>
        </OfferButton>
      ) : (
        <p class="panel">{players && t("hud.waitingFor", { players })}</p>
      )}
    </div>
  );
}
