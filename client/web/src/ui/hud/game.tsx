/** The screen of a running match: the board, and the HUD over it. */

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { isHub } from "../../game/campaign";
import { nameOf } from "../../game/catalogue";
import { Chronicle } from "../../game/chronicle";
import { Coach } from "../../game/coach";
import type { Colony } from "../../game/colony";
import { Controller } from "../../game/controller";
import { type Binding, bindingsOf, choiceOf, isForGame } from "../../game/keys";
import { Replay } from "../../game/replay";
import { settings } from "../../game/settings";
import { accompany, playSound } from "../../game/sound";
import type { Board } from "../../scene/board";
import { t } from "../../text/text";
import { Homecoming } from "../campaign/homecoming";
import { Hub } from "../campaign/hub";
import { useChanges } from "../hooks";
import { Deck } from "../replay/deck";
import { ColonyScreen } from "../screens/colony";
import { LogScreen } from "../screens/log";
import { ResearchScreen } from "../screens/research";
import { useCall } from "../together/call";
import { Table } from "../together/table";
import { Alerts } from "./alerts";
import { Canvases } from "./canvases";
import { useCoaching } from "./coach";
import { Census, Feed, Roster } from "./company";
import { type Play, PlayContext, type Screen, usePlay } from "./context";
import { Conversation } from "./conversation";
import { CursorNote } from "./cursor";
import { Export, Menu, Question } from "./dialogs";
import { Tabs, TurnControls } from "./dock";
import { Drawer } from "./drawer";
import { Hand } from "./hand";
import { Chains, Objectives, Tasks } from "./ledger";
import { Minimap } from "./minimap";
import { Race } from "./race";
import { Results } from "./results";
import { Selection } from "./selection";
import { Splits } from "./splits";
import { IconButton } from "./tip";
import { Calendar, Stores } from "./top";

function useKeys({ controller, show }: Play): void {
  useLayoutEffect(() => {
    const { colony } = controller;
    const actions: Partial<Record<Binding, () => void>> = {
      build: () => controller.toggleDrawer("build"),
      train: () => controller.toggleDrawer("train"),
      research: () => colony.topics.length > 0 && show("research"),
      colony: () => colony.isSettled && show("colony"),
      log: () => show("log"),
      rotate: () => controller.rotate(),
      nextIdle: () => controller.selectNextIdle(),
      undo: () => controller.perform("undo"),
      // In a hub a turn is a day, which no slip of the finger should cost.
      endTurn: () => (isHub(colony) ? show("panel:quests") : controller.perform("end_turn")),
      skipTurns: () => isHub(colony) || controller.skipTurns(),
      cancel: () => controller.cancel(),
      help: () => show("menu"),
    };
    const press = (event: KeyboardEvent): void => {
      const place = choiceOf(event.code);
      const action =
        place >= 0
          ? () => controller.chooseByPlace(place)
          : actions[bindingsOf(event.code)[0] ?? "home"];
      if (!action || !isForGame(event)) return;
      event.preventDefault();
      // A held key must not end turn after turn.
      if (!event.repeat) action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [controller]);
}

/** A clicked control must not keep the focus, or Enter would press it again and not end the turn. */
function keepFocus(event: MouseEvent): void {
  const target = event.target as Element;
  if (target.closest("button, summary, [tabindex]") && !target.closest("dialog, .chat"))
    event.preventDefault();
}

function Hud({ board }: { board?: Board }) {
  const { controller, colony, view, show } = usePlay();
  const replay = colony.match instanceof Replay && colony.match;
  // Only a small screen folds its side panels away.
  const [unfolded, setUnfolded] = useState(false);
  useCall(colony.isAwaited && view.all("seat").length > 1, () => playSound("called"));
  useEffect(() => controller.focus.listen(() => setUnfolded(false)), [controller]);
  return (
    <div
      class={unfolded ? "hud unfolded" : "hud"}
      aria-busy={controller.busy}
      data-lesson={useCoaching().lesson}
      onMouseDownCapture={keepFocus}
    >
      <header class="top">
        <IconButton icon="menu" label={t("hud.menu")} onClick={() => show("menu")} />
        <Stores />
        <Calendar />
        <IconButton
          class="unfold"
          icon="panels"
          label={t("hud.panels")}
          expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        />
      </header>
      <Alerts />
      <div class="left">
        <div class="column">
          <Race />
          <Objectives />
          <Splits />
          <Tasks />
          <Chains />
        </div>
        <Selection />
      </div>
      <div class="dock" hidden={colony.match.watching}>
        {controller.drawer ? <Drawer /> : <Hand />}
        <Tabs />
      </div>
      {replay && (
        <div class="dock">
          <Deck replay={replay} />
        </div>
      )}
      <div class="right">
        <div class="column">
          {board && <Minimap board={board} />}
          <Roster />
          <Census />
          <Feed />
        </div>
        {!replay && !colony.seating.hub && <Table board={board} />}
        {colony.match.over ? (
          <button type="button" class="primary finish" onClick={() => show("results")}>
            {t("hud.results")}
          </button>
        ) : (
          !colony.match.watching && <TurnControls />
        )}
      </div>
      {board && <CursorNote board={board} />}
    </div>
  );
}

export function Game({ colony }: { colony: Colony }) {
  const chronicle = useMemo(() => new Chronicle(colony), [colony]);
  const controller = useMemo(() => new Controller(colony), [colony]);
  const coach = useMemo(() => new Coach(colony), [colony]);
  const [board, setBoard] = useState<Board>();
  const [screen, setScreen] = useState<Screen>();
  const { over } = colony.match;
  const Ending = colony.scenario.role === "mission" ? Homecoming : Results;
  const show = (next?: Screen): void => {
    if (next === "colony") coach.learn("colony");
    setScreen(next);
  };
  const play: Play = { controller, chronicle, coach, screen, show };
  const close = (): void => show();
  useLayoutEffect(() => () => controller.dispose(), [controller]);
  useLayoutEffect(() => accompany(colony), [colony]);
  useLayoutEffect(() => () => chronicle.dispose(), [chronicle]);
  useChanges(controller);
  useChanges(coach);
  useChanges(settings);
  useKeys(play);
  const reviewing = useMemo(() => colony.match.watching && colony.view.game.over, []);
  useEffect(() => {
    if (reviewing) return;
    // The last blows are shown first.
    const timer =
      over &&
      setTimeout(() => show("results"), (board?.timeline.end ?? 0) + 600 - performance.now());
    return () => clearTimeout(timer);
  }, [!!over]);
  return (
    <PlayContext.Provider value={play}>
      <main class="game">
        <h1 class="unseen">{nameOf(colony.scenario)}</h1>
        <Canvases key={settings.get("quality")} onReady={setBoard} />
        {isHub(colony) ? <Hub board={board} /> : <Hud board={board} />}
        <Conversation board={board} />
        {controller.question && <Question offer={controller.question.offer} />}
        {screen === "menu" && <Menu onClose={close} />}
        {screen === "export" && <Export onClose={close} />}
        {screen === "colony" && <ColonyScreen />}
        {screen === "research" && <ResearchScreen />}
        {screen === "log" && <LogScreen />}
        {screen === "results" && over && <Ending over={over} onClose={close} />}
      </main>
    </PlayContext.Provider>
  );
}
