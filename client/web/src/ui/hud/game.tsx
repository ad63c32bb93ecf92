/** The screen of a running match: the board, and the HUD over it. */

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Colony } from "../../game/colony";
import { Controller } from "../../game/controller";
import { type Binding, bindingsOf, choiceOf, isForGame } from "../../game/keys";
import { Replay } from "../../game/replay";
import { settings } from "../../game/settings";
import { accompany } from "../../game/sound";
import type { Board } from "../../scene/board";
import { t } from "../../text/text";
import { useChanges } from "../hooks";
import { Deck } from "../replay/deck";
import { useCall } from "../together/call";
import { Table } from "../together/table";
import { Icon } from "../widgets";
import { Canvases } from "./canvases";
import { Census, Log, Roster } from "./company";
import { ControllerContext, usePlay } from "./context";
import { CursorNote } from "./cursor";
import { Export, Menu, Question } from "./dialogs";
import { Hand, Tabs, TurnControls } from "./dock";
import { Drawer } from "./drawer";
import { Chains, Objectives, Tasks } from "./ledger";
import { Minimap } from "./minimap";
import { Results } from "./results";
import { Selection } from "./selection";
import { Splits } from "./splits";
import { Alerts, Calendar, Stores } from "./top";

type Dialog = "menu" | "export" | "results";

function useKeys(controller: Controller, open: (dialog: Dialog) => void): void {
  useLayoutEffect(() => {
    const actions: Partial<Record<Binding, () => void>> = {
      build: () => controller.toggleDrawer("build"),
      train: () => controller.toggleDrawer("train"),
      research: () => controller.toggleDrawer("research"),
      rotate: () => controller.rotate(),
      nextIdle: () => controller.selectNextIdle(),
      undo: () => controller.perform("undo"),
      endTurn: () => controller.perform("end_turn"),
      skipTurns: () => controller.skipTurns(),
      cancel: () => controller.cancel(),
      help: () => open("menu"),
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

/** A clicked button must not keep the focus, or Enter would press it again and not end the turn. */
function keepFocus(event: MouseEvent): void {
  if ((event.target as Element).closest("button, summary")) event.preventDefault();
}

function Hud({ board, open }: { board?: Board; open(dialog: Dialog): void }) {
  const { controller, colony, view } = usePlay();
  const replay = colony.match instanceof Replay && colony.match;
  useCall(colony.isAwaited && view.all("seat").length > 1);
  return (
    <div class="hud" aria-busy={controller.busy} onMouseDownCapture={keepFocus}>
      <header class="top">
        <button type="button" aria-label={t("hud.menu")} onClick={() => open("menu")}>
          <Icon name="menu" />
        </button>
        <Stores />
        <Calendar />
      </header>
      <aside class="left">
        <div class="column">
          <Objectives />
          <Splits />
          <Tasks />
          <Chains />
        </div>
        <Selection />
      </aside>
      <Alerts />
      <aside class="right">
        <div class="column">
          {board && <Minimap board={board} />}
          <Roster />
          <Census />
          <Log />
        </div>
        {!replay && <Table board={board} />}
        {colony.match.over ? (
          <button type="button" class="primary" onClick={() => open("results")}>
            {t("hud.results")}
          </button>
        ) : (
          !colony.match.watching && <TurnControls />
        )}
      </aside>
      <footer class="dock" hidden={colony.match.watching}>
        {controller.drawer ? <Drawer /> : <Hand />}
        <Tabs onExport={() => open("export")} />
      </footer>
      {replay && (
        <footer class="dock">
          <Deck replay={replay} />
        </footer>
      )}
      {board && <CursorNote board={board} />}
    </div>
  );
}

export function Game({ colony }: { colony: Colony }) {
  const controller = useMemo(() => new Controller(colony), [colony]);
  const [board, setBoard] = useState<Board>();
  const [dialog, setDialog] = useState<Dialog>();
  const { over } = colony.match;
  const close = (): void => setDialog(undefined);
  useLayoutEffect(() => () => controller.dispose(), [controller]);
  useLayoutEffect(() => accompany(colony), [colony]);
  useChanges(controller);
  useChanges(settings);
  useKeys(controller, setDialog);
  const reviewing = useMemo(() => colony.match.watching && colony.view.game.over, []);
  useEffect(() => {
    if (reviewing) return;
    // The last blows are shown first.
    const timer =
      over &&
      setTimeout(() => setDialog("results"), (board?.timeline.end ?? 0) + 600 - performance.now());
    return () => clearTimeout(timer);
  }, [!!over]);
  return (
    <ControllerContext.Provider value={controller}>
      <main class="game">
        <Canvases key={settings.get("quality")} onReady={setBoard} />
        <Hud board={board} open={setDialog} />
        {controller.question && <Question offer={controller.question.offer} />}
        {dialog === "menu" && <Menu onClose={close} />}
        {dialog === "export" && <Export onClose={close} />}
        {dialog === "results" && over && <Results over={over} onClose={close} />}
      </main>
    </ControllerContext.Provider>
  );
}
