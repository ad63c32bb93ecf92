/** Plays the pack's sound for the game that is on show, and single signals outside a game. */

import { CuePlayer, type Happening } from "../sound/cues";
import { Mixer } from "../sound/mixer";
import { Music } from "../sound/music";
import type { Score, Signal, Speech } from "../sound/score";
import { Babble } from "../sound/speech";
import type { Colony } from "./colony";
import { moodOf } from "./mood";
import { settings } from "./settings";
import type { GameEvent } from "./view";

const TICK_MS = 250;
/** The music outlasts a stall of the page of about this long. */
const AHEAD_SECONDS = 1;
/** Long enough for a signal and its echo. */
const SIGNAL_MS = 5000;

interface Band {
  context: AudioContext;
  mixer: Mixer;
  cues: CuePlayer;
  music: Music;
  babble: Babble;
}

function volumeOf(name: "effectsVolume" | "musicVolume"): number {
  return (settings.get("volume") / 100) * (settings.get(name) / 100);
}

function assemble(score: Score): Band | undefined {
  if (settings.get("volume") === 0 || navigator.userActivation?.hasBeenActive === false) return;
  const context = new AudioContext();
  const mixer = new Mixer(context);
  return {
    context,
    mixer,
    cues: new CuePlayer(mixer, score),
    music: new Music(mixer, score),
    babble: new Babble(mixer, score),
  };
}

function happeningOf({ catalogue, seating }: Colony, event: GameEvent): Happening {
  return {
    event: event.name,
    subject: event.section && catalogue.at(event.section, event.subject).id,
    piece: catalogue.at("pieces", event.kind).id,
    side: event.team === seating.team ? "own" : "other",
  };
}

class Soundtrack {
  private band?: Band;
  /** A match that had ended before it was opened gets no fanfare. */
  private wasOver: boolean;
  private readonly life = new AbortController();
  private readonly timer = setInterval(() => this.band?.music.playAhead(AHEAD_SECONDS), TICK_MS);
  private readonly stops: (() => void)[];

  constructor(private readonly colony: Colony) {
    const { signal } = this.life;
    this.wasOver = colony.view.game.over > 0;
    this.stops = [settings.listen(() => this.update()), colony.match.listen(() => this.update())];
    document.addEventListener("visibilitychange", () => this.update(), { signal });
    addEventListener("keydown", () => this.wake(), { signal, capture: true });
    addEventListener("click", (event) => this.click(event), { signal, capture: true });
    this.update();
  }

  play(what: GameEvent | Signal): void {
    if (volumeOf("effectsVolume") === 0) return;
    const happening = typeof what === "string" ? { event: what } : happeningOf(this.colony, what);
    this.band?.cues.play(happening);
  }

  speak(speech: Speech, letter: string): void {
    if (volumeOf("effectsVolume") > 0) this.band?.babble.say(speech, letter);
  }

  end(): void {
    this.life.abort();
    clearInterval(this.timer);
    for (const stop of this.stops) stop();
    void this.band?.context.close();
  }

  private click({ target }: MouseEvent): void {
    this.wake();
    if (target instanceof Element && target.closest("button")) this.play("clicked");
  }

  /** A browser lets a page make sound only once it has been touched. */
  private wake(): void {
    if (!this.band) this.update();
    if (this.band?.context.state === "suspended") void this.band.context.resume();
  }

  private update(): void {
    const { colony } = this;
    const { over } = colony.match;
    this.band ??= assemble(colony.catalogue.sound);
    const musicVolume = document.hidden ? 0 : volumeOf("musicVolume");
    const plays = musicVolume > 0 && !colony.view.game.over;
    this.band?.mixer.setVolumes(volumeOf("effectsVolume"), musicVolume);
    this.band?.music.setMood(plays ? moodOf(colony) : undefined);
    if (!over || this.wasOver) return;
    this.wasOver = true;
    this.play(over.result.outcome === "won" ? "won" : "lost");
  }
}

let current: Soundtrack | undefined;

/** Gives a game its music and its cues, until the function that it returns is called. */
export function accompany(colony: Colony): () => void {
  const soundtrack = new Soundtrack(colony);
  current = soundtrack;
  return () => {
    soundtrack.end();
    if (current === soundtrack) current = undefined;
  };
}

export function playSound(what: GameEvent | Signal): void {
  current?.play(what);
}

export function speak(speech: Speech, letter: string): void {
  current?.speak(speech, letter);
}

/** Sounds a signal where no game is on show. */
export function playSignal(score: Score, signal: Signal): void {
  const band = assemble(score);
  if (!band) return;
  band.mixer.setVolumes(volumeOf("effectsVolume"), 0);
  band.cues.play({ event: signal });
  setTimeout(() => void band.context.close(), SIGNAL_MS);
}
