/** Runs in the page: renders the client's own sound without playing it, and measures the result. */
import { CuePlayer, cuesFor } from "../../client/web/src/sound/cues";
import { Mixer } from "../../client/web/src/sound/mixer";
import { Music } from "../../client/web/src/sound/music";

const RATE = 16_000;

/** `steps` holds what to do at each of some times, in seconds. Gives the left channel. */
async function render(seconds, volumes, begin, steps = {}) {
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  const mixer = new Mixer(context);
  mixer.setVolumes(...volumes);
  const player = begin(mixer);
  for (const [time, step] of Object.entries(steps)) {
    context.suspend(Number(time)).then(() => {
      step(player);
      return context.resume();
    });
  }
  return (await context.startRendering()).getChannelData(0);
}

function levelOf(samples) {
  const power = samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length;
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return { rms: Math.sqrt(power), peak };
}

/** The amplitude of one frequency. */
function strengthOf(samples, hertz) {
  let [real, imaginary] = [0, 0];
  for (const [i, sample] of samples.entries()) {
    real += sample * Math.cos((2 * Math.PI * hertz * i) / RATE);
    imaginary += sample * Math.sin((2 * Math.PI * hertz * i) / RATE);
  }
  return (2 * Math.hypot(real, imaginary)) / samples.length;
}

/** The times at which sound follows 50 ms of silence. */
function onsetsOf(samples) {
  const onsets = [];
  let lastHeard = -Infinity;
  for (const [i, sample] of samples.entries()) {
    if (Math.abs(sample) < 0.002) continue;
    if (i - lastHeard > RATE / 20) onsets.push(i / RATE);
    lastHeard = i;
  }
  return onsets;
}

/** Levels and the strengths of `tones` are measured from the time `from`. */
function measure(samples, { from = 0, tones = [] }) {
  const part = samples.subarray(from * RATE);
  const strengths = tones.map((hertz) => strengthOf(part, hertz));
  return { ...levelOf(part), strengths, onsets: onsetsOf(samples) };
}

globalThis.studio = {
  choose: (score, happening) => cuesFor(score, happening).map(({ id }) => id),

  async cues(score, happenings, { seconds = 1, volumes = [1, 0], ...options } = {}) {
    const play = (player) => {
      for (const happening of happenings) player.play(happening);
    };
    const begin = (mixer) => new CuePlayer(mixer, score);
    // By then the volume has faded in.
    return measure(await render(seconds, volumes, begin, { 0.2: play }), options);
  },

  /** `moods` holds the mood that comes at each of some whole seconds. */
  async music(score, moods, { seconds, volumes = [0, 1], ...options }) {
    const tick = (second) => (music) => {
      if (second in moods) music.setMood(moods[second]);
      music.playAhead(1.1);
    };
    const steps = Array.from({ length: seconds }, (_, second) => tick(second));
    const begin = (mixer) => new Music(mixer, score);
    return measure(await render(seconds, volumes, begin, steps), options);
  },
};
