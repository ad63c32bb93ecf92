/** The colony and its jobs: who works where, and how many should. */

import { nameOf } from "../../game/catalogue";
import { describeTask } from "../../game/tasks";
import type { Piece } from "../../generated/schema";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { doingOf } from "../hud/selection";
import { IconButton, Tip } from "../hud/tip";
import { Emblem } from "../widgets";
import { Productions } from "./production";
import { Sheet } from "./sheet";

function useVisit(): (piece: Piece) => void {
  const { controller, show } = usePlay();
  return (piece) => {
    show();
    controller.select(piece);
  };
}

/** With `wanted`, the places that nobody fills are drawn empty. */
function Crew({ bees, wanted = 0 }: { bees: Piece[]; wanted?: number }) {
  const { colony, catalogue } = usePlay();
  const visit = useVisit();
  return (
    <span class="crew">
      {bees.map((bee) => {
        const kind = catalogue.kindOf(bee);
        return (
          <button key={bee.id} type="button" aria-label={nameOf(kind)} onClick={() => visit(bee)}>
            <Emblem entry={kind} team={bee.team} />
            <Tip title={nameOf(kind)}>
              {doingOf(colony, bee)}
              {bee.pinned > 0 && <small>{t("jobs.pinned")}</small>}
            </Tip>
          </button>
        );
      })}
      {Array.from({ length: wanted - bees.length }, (_, place) => (
        <i key={place} />
      ))}
    </span>
  );
}

/** The server judges each choice, so the screen need not fetch a menu for every building. */
function StaffChoice({ building, slots }: { building: Piece; slots: number }) {
  const { controller, colony, catalogue, view } = usePlay();
  const choose = (count: number): void =>
    controller.choose({ cmd: { do: "staff", piece: building.id, count } });
  return (
    <fieldset
      class="switcher"
      aria-label={t("jobs.wantedAt", { name: nameOf(catalogue.kindOf(building)) })}
      disabled={colony.match.watching || !!view.game.over}
    >
      {Array.from({ length: slots + 1 }, (_, count) => (
        <button
          key={count}
          type="button"
          aria-pressed={count === building.staff}
          onClick={() => choose(count)}
        >
          {count}
          <Tip title={t("jobs.want", { count })} />
        </button>
      ))}
    </fieldset>
  );
}

function Workplace({ building, bees }: { building: Piece; bees: Piece[] }) {
  const { colony, catalogue, view } = usePlay();
  const visit = useVisit();
  const kind = catalogue.kindOf(building);
  const slots = building.site ? 0 : (kind.jobs?.slots ?? 0);
  const task = view.all("task").find(({ piece }) => piece === building.id);
  return (
    <li class="workplace" data-workplace={building.id}>
      <Emblem entry={kind} team={building.team} />
      <div>
        <b>{nameOf(kind)}</b>
        <small>{task ? describeTask(colony, task) : doingOf(colony, building)}</small>
        {task && <progress value={task.work_done} max={task.work_needed} />}
      </div>
      <Crew bees={bees} wanted={slots && building.staff} />
      {slots > 0 && <StaffChoice building={building} slots={slots} />}
      <IconButton class="plain" icon="pin" label={t("jobs.look")} onClick={() => visit(building)} />
    </li>
  );
}

function Jobs() {
  const { colony, catalogue } = usePlay();
  const { workers, buildings, fighters } = colony;
  const crewOf = ({ id }: Piece): Piece[] => workers.filter(({ workplace }) => workplace === id);
  const workplaces = buildings
    .filter((one) => one.site || catalogue.kindOf(one).jobs?.slots || crewOf(one).length > 0)
    .sort((a, b) => a.kind - b.kind);
  const free = workers.filter(({ workplace }) => !workplaces.some(({ id }) => id === workplace));
  return (
    <section class="jobs">
      <h3>
        {t("jobs.title")}{" "}
        <small>
          {t("jobs.busy", { busy: workers.length - free.length, count: workers.length })}
        </small>
      </h3>
      <p class="muted">{t("jobs.about")}</p>
      <ul class="tray">
        {workplaces.map((building) => (
          <Workplace key={building.id} building={building} bees={crewOf(building)} />
        ))}
      </ul>
      {(
        [
          ["free", free],
          ["fighters", fighters],
        ] as const
      ).map(
        ([group, bees]) =>
          bees.length > 0 && (
            <div key={group} class={`tray ${group}`}>
              <h4>{t(`jobs.${group}`, { count: bees.length })}</h4>
              <Crew bees={bees} />
            </div>
          ),
      )}
    </section>
  );
}

export function ColonyScreen() {
  return (
    <Sheet name="colony" title={t("colony.title")} stores>
      <div class="scroller halves">
        <Jobs />
        <Productions />
      </div>
    </Sheet>
  );
}
