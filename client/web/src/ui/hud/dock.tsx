/** The bottom of the screen: the colony's commands, and the end of the turn. */

import { type Entry, nameOf } from "../../game/catalogue";
import { BINDINGS, type Binding, keycap } from "../../game/keys";
import { groupOffers, offerLabel } from "../../game/offers";
import type { Offer } from "../../net/messages";
import { listOf, t } from "../../text/text";
import { Emblem } from "../widgets";
import { type Screen, usePlay } from "./context";
import { OfferButton, OfferTip, useHinted } from "./offer";
import { IconButton, Tip } from "./tip";

/** These have places of their own. Every other command gets a tab. */
const ELSEWHERE = [
  "answer",
  "end_turn",
  "undo",
  "resign",
  "call_wave",
  "cancel",
  "play",
  "discard",
  "research",
];
const [FIRST, LATER] = [
  ["build", "train"],
  ["rally", "gift"],
];

function Face({ entry }: { entry: Entry }) {
  return (
    <>
      <Emblem entry={entry} />
      <b>{nameOf(entry)}</b>
      {entry.id in BINDINGS && <kbd>{keycap(entry.id as Binding)}</kbd>}
    </>
  );
}

function Tab({ name, offers }: { name: string; offers: Offer[] }) {
  const { controller, catalogue } = usePlay();
  const command = catalogue.find("commands", name);
  const isOpen = controller.drawer === name;
  const hinted = useHinted(offers) && !isOpen && !controller.aimed;
  const [first] = offers;
  if (first && offers.length === 1 && !first.subject) {
    return (
      <OfferButton offer={first}>
        <Face entry={command} />
        <OfferTip offer={first} />
      </OfferButton>
    );
  }
  return (
    <button
      type="button"
      class={hinted ? "hinted" : ""}
      data-drawer={name}
      aria-expanded={isOpen}
      onClick={() => controller.toggleDrawer(name)}
    >
      <Face entry={command} />
      {!isOpen && <Tip title={nameOf(command)}>{command.about}</Tip>}
    </button>
  );
}

function ScreenTab({ screen, entry }: { screen: Screen; entry: Entry }) {
  const { controller, show } = usePlay();
  return (
    <button
      type="button"
      class={useHinted(controller.offersOf(screen)) ? "hinted" : ""}
      data-screen={screen}
      aria-haspopup="dialog"
      onClick={() => show(screen)}
    >
      <Face entry={entry} />
      <Tip title={nameOf(entry)}>{entry.about}</Tip>
    </button>
  );
}

/** The client's own tabs look like the pack's commands. */
function ownEntry(id: "colony" | "export", icon: string): Entry {
  return { id, name: t(`${id}.open`), about: t(`${id}.about`), art: { icon, color: "#ffc531" } };
}

export function Tabs() {
  const { controller, colony, catalogue } = usePlay();
  const groups = groupOffers(controller.colonyOffers);
  const placed = [...FIRST, ...LATER, ...ELSEWHERE];
  const others = [...groups.keys()].filter((name) => !placed.includes(name));
  const { sandbox } = colony.scenario;
  const tabs = (names: string[]) =>
    names
      .filter((name) => groups.has(name))
      .map((name) => <Tab key={name} name={name} offers={groups.get(name) ?? []} />);
  return (
    <>
      {sandbox && (
        <nav class="tabs tools" aria-label={t("hud.editor")}>
          {tabs(others)}
          <ScreenTab screen="export" entry={ownEntry("export", "download")} />
        </nav>
      )}
      <nav class="tabs" aria-label={t("hud.commands")}>
        {tabs(FIRST)}
        {colony.topics.length > 0 && (
          <ScreenTab screen="research" entry={catalogue.find("commands", "research")} />
        )}
        {colony.isSettled && <ScreenTab screen="colony" entry={ownEntry("colony", "hive")} />}
        {tabs(sandbox ? LATER : [...LATER, ...others])}
      </nav>
    </>
  );
}

export function TurnControls() {
  const { controller, colony, catalogue } = usePlay();
  const [end] = controller.offersOf("end_turn");
  const [undo] = controller.offersOf("undo");
  const undoing = catalogue.find("commands", "undo");
  const idle = colony.idleUnits.length;
  const players = listOf(colony.awaited.map(({ number }) => colony.playerName(number)));
  return (
    <div class="turn">
      <div class="shortcuts">
        <IconButton
          class="next"
          icon="bee"
          label={t("hud.nextIdle")}
          about={t("hud.idle", { count: idle })}
          binding="nextIdle"
          disabled={colony.fighters.length === 0}
          count={idle}
          onClick={() => controller.selectNextIdle()}
        />
        <IconButton
          icon="undo"
          label={nameOf(undoing)}
          about={undoing.about}
          binding="undo"
          disabled={!undo || !!undo.refusal}
          onClick={() => controller.perform("undo")}
        />
        <IconButton
          class="skip"
          icon="skip"
          label={t("hud.skip")}
          binding="skipTurns"
          disabled={!colony.isAwaited}
          onClick={() => controller.skipTurns()}
        />
      </div>
      {end && colony.isAwaited ? (
        <OfferButton offer={end} class="primary finish">
          {offerLabel(colony, end)} <kbd>{keycap("endTurn")}</kbd>
        </OfferButton>
      ) : (
        <p class="panel finish">{players && t("hud.waitingFor", { players })}</p>
      )}
    </div>
  );
}
