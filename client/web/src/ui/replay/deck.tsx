/** A replay's controls, in the place of a player's hand. */

import { useState } from "preact/hooks";
import { nameOf } from "../../game/catalogue";
import type { Colony } from "../../game/colony";
import type { IconName } from "../../game/icons";
import { type Binding, keycap } from "../../game/keys";
import { type Replay, SPEEDS } from "../../game/replay";
import type { Position } from "../../net/messages";
import { stopwatch, t } from "../../text/text";
import { useAttempt, useBindings } from "../hooks";
import { usePlay } from "../hud/context";
import { linkTo, type Route } from "../route";
import { Share } from "../together/share";
import { Icon, Modal, Problem } from "../widgets";

const MOVES = ["turnBack", "stepBack", "play", "stepOn", "turnOn"] as const satisfies Binding[];
type Move = (typeof MOVES)[number];

function movesOf(replay: Replay): Record<Move, () => void> {
  const paused = (move: () => void) => (): void => {
    replay.setPlaying(false);
    move();
  };
  return {
    turnBack: () => replay.seek({ turn: Math.max(1, replay.turn - (replay.atEnd ? 0 : 1)) }),
    stepBack: paused(() => replay.stepBack()),
    play: () => replay.setPlaying(!replay.playing),
    stepOn: paused(() => replay.step()),
    turnOn: () => replay.seek({ turn: replay.turn + 1 }),
  };
}

/** The pack has a name for each command, and for each entry that one names. */
function describeCommand(colony: Colony, { cmd, seat = -1 }: Position): string {
  if (!cmd) return t("replay.start");
  const { catalogue } = colony;
  const { do: verb, text: _, ...rest } = cmd;
  const subjects = Object.values(rest).filter((value) => typeof value === "string");
  const words = [
    nameOf(catalogue.find("commands", verb)),
    ...subjects.map((id) => catalogue.nameFor(id)),
  ];
  const who = seat >= 0 ? colony.playerName(seat) : t("replay.server");
  return `${who}: ${words.join(" · ")}`;
}

function Transport({ replay }: { replay: Replay }) {
  const moves = movesOf(replay);
  useBindings(moves);
  const play = replay.playing ? "pause" : "play";
  const icons: Record<Move, IconName> = {
    turnBack: "skip",
    stepBack: "step",
    play,
    stepOn: "step",
    turnOn: "skip",
  };
  return (
    <>
      {MOVES.map((move) => {
        const label = t(`replay.${move === "play" ? play : move}`);
        return (
          <button
            key={move}
            type="button"
            class={move}
            aria-label={label}
            title={`${label} (${keycap(move)})`}
            onClick={moves[move]}
          >
            <Icon name={icons[move]} color="currentcolor" />
          </button>
        );
      })}
      <select
        aria-label={t("replay.speed")}
        value={replay.speed}
        onChange={({ currentTarget }) => {
          replay.setSpeed(Number(currentTarget.value));
          currentTarget.blur();
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>{`${speed}×`}</option>
        ))}
      </select>
    </>
  );
}

function TeamChoice({ replay }: { replay: Replay }) {
  const teams = [...new Set(replay.roster?.teams)].sort((a, b) => a - b);
  if (teams.length < 2) return null;
  return (
    <select
      aria-label={t("replay.team")}
      value={replay.seating?.team}
      onChange={(event) => replay.showTeam(Number(event.currentTarget.value))}
    >
      {teams.map((team) => (
        <option key={team} value={team}>
          {t("seat.team", { team: team + 1 })}
        </option>
      ))}
    </select>
  );
}

function Links({ replay }: { replay: Replay }) {
  const [shared, setShared] = useState<Route>();
  const { run } = replay.reel;
  const turn = String(replay.position.turn);
  const share = (): void => {
    replay.setPlaying(false);
    setShared({ replay: run, turn, team: String(replay.seating?.team || "") });
  };
  if (!replay.stored) return null;
  return (
    <>
      <button type="button" title={t("replay.link")} aria-label={t("replay.link")} onClick={share}>
        <Icon name="link" />
      </button>
      <a
        class="button"
        title={t("replay.report")}
        aria-label={t("replay.report")}
        href={linkTo({ run, turn })}
      >
        <Icon name="flag" />
      </a>
      {shared && (
        <Modal title={t("replay.link")} onClose={() => setShared(undefined)}>
          <Share connection={replay.connection} route={shared} label={t("hud.turn", { turn })} />
          <button type="button" onClick={() => setShared(undefined)}>
            {t("common.close")}
          </button>
        </Modal>
      )}
    </>
  );
}

export function Deck({ replay }: { replay: Replay }) {
  const { colony } = usePlay();
  const attempt = useAttempt();
  const { recording, position } = replay;
  if (!recording) return null;
  const { turns } = recording.result;
  const takeOver = async (): Promise<void> => {
    location.hash = linkTo({ match: (await replay.fork()).match });
  };
  const outcome = colony.view.all("team").find(({ number }) => number === colony.seating.team);
  return (
    <section class="panel deck" aria-label={t("replay.title")} data-step={position.step}>
      <p class="spread">
        <span class="said">
          {replay.atEnd && (
            <b>{`${t(outcome?.outcome === "won" ? "results.won" : "results.lost")} · `}</b>
          )}
          <bdi>{describeCommand(colony, position)}</bdi>
        </span>
        <small class="number">
          {position.time_ms !== undefined && <time>{`${stopwatch(position.time_ms)} · `}</time>}
          {t("replay.step", { step: position.step, steps: recording.steps })}
        </small>
      </p>
      <input
        type="range"
        aria-label={t("replay.seek")}
        min={1}
        max={turns + 1}
        value={replay.atEnd && replay.turn === turns ? turns + 1 : replay.turn}
        onInput={(event) => replay.seek({ turn: event.currentTarget.valueAsNumber })}
        onPointerUp={(event) => event.currentTarget.blur()}
      />
      <div class="buttons">
        <Transport replay={replay} />
        <TeamChoice replay={replay} />
        <Links replay={replay} />
        <button
          type="button"
          title={t(recording.may_rank ? "replay.forkRanked" : "replay.forkCasual")}
          disabled={attempt.busy || replay.atEnd}
          onClick={() => attempt.run(takeOver)}
        >
          {t("replay.fork")}
        </button>
      </div>
      <Problem text={attempt.problem || replay.trouble} />
    </section>
  );
}
