/** What the synthesiser makes of a score, as rendered and measured by studio.mjs. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { startServer } from "../e2e/harness/index.mjs";
import { openPlayer } from "./player.mjs";

const CALM = { season: "spring", night: false, danger: 0, failing: 0 };
const [A4, A5] = [69, 81];

/** Sines with no echo, in which pitch and time are plain to see. A step is half a second. */
function plainScore(voice, layers) {
  const pure = { ...voice, wave: "sine", attack: 2, sustain: 100, release: 5, reverb: 0, ring: 0 };
  const usual = { voice: pure.id, volume: 50, step: 4, pan: 0, time: "any" };
  const always = { danger_from: 0, danger_to: 100 };
  return {
    tempo: 120,
    voices: [pure],
    layers: layers.map((own) => ({ ...usual, ...always, ...own })),
  };
}

const drone = (pitch, conditions) => ({ steps: 16, notes: [[0, 16, pitch]], ...conditions });

test("sound", async (t) => {
  const server = await startServer(t);
  const ada = await server.login("Ada");
  const { sound } = (await ada.ok("catalogue")).catalogue;
  const bell = sound.voices.find(({ id }) => id === "bell");
  const { page } = await openPlayer(t, server.url);
  const entry = fileURLToPath(new URL("studio.mjs", import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false });
  await page.evaluate(outputFiles[0].text);
  const studio = (name, ...args) =>
    page.evaluate(([called, given]) => globalThis.studio[called](...given), [name, args]);

  await t.test("each cue of the standard pack is heard, and does not clip", async () => {
    const heard = sound.cues.filter(({ notes }) => notes.length > 0);
    assert.ok(heard.length > 30);
    for (const cue of heard) {
      const voices = sound.voices.filter(({ id }) => id === cue.voice);
      const alone = { voices, cues: [{ ...cue, subjects: [], pieces: [], side: "any", vary: 0 }] };
      const { peak } = await studio("cues", alone, [{ event: cue.event }]);
      assert.ok(peak > 0.02 && peak < 1, `${cue.id} peaks at ${peak}`);
    }
  });

  await t.test("the most particular cues are chosen", async () => {
    const chosen = (happening) => studio("choose", sound, happening);
    assert.deepEqual(await chosen({ event: "acted", subject: "modded" }), ["action"]);
    assert.deepEqual(await chosen({ event: "acted", subject: "volley" }), ["bolt"]);
    assert.deepEqual(await chosen({ event: "hurt", subject: "sting" }), ["hit", "hit-crack"]);
    assert.deepEqual(await chosen({ event: "moved", side: "other" }), ["foe-flight"]);
    assert.deepEqual(await chosen({ event: "runaway" }), []);
  });

  await t.test("a swarm is as loud as one, and the volume scales it", async () => {
    const ping = [{ event: "pinged" }];
    const one = await studio("cues", sound, ping);
    const swarm = await studio("cues", sound, Array(200).fill(ping[0]));
    const half = await studio("cues", sound, ping, { volumes: [0.5, 1] });
    assert.ok(Math.abs(swarm.rms / one.rms - 1) < 0.2, `${swarm.rms} against ${one.rms}`);
    assert.ok(Math.abs(half.rms / one.rms - 0.5) < 0.1, `${half.rms} against ${one.rms}`);
    assert.equal((await studio("cues", sound, ping, { volumes: [0, 1] })).peak, 0);
  });

  await t.test("a layer is heard in its season, time and danger, and only then", async () => {
    for (const [conditions, fitting] of [
      [{ seasons: ["winter"] }, { season: "winter" }],
      [{ seasons: ["winter"], without_calendar: true }, { season: undefined }],
      [{ time: "night" }, { night: true }],
      [{ danger_from: 50 }, { danger: 50 }],
    ]) {
      const score = plainScore(bell, [drone(A4), drone(A5, conditions)]);
      const options = { seconds: 6, from: 5, tones: [440, 880] };
      const mood = { ...CALM, ...fitting };
      const [low, high] = (await studio("music", score, { 0: mood }, options)).strengths;
      const [kept, left] = (await studio("music", score, { 0: mood, 1: CALM }, options)).strengths;
      assert.ok(low > 0.1 && high > 0.1 && kept > 0.1, JSON.stringify(conditions));
      assert.ok(left < high / 100, JSON.stringify(conditions));
    }
  });

  await t.test("a layer that comes in late falls on its own beat of the bar", async () => {
    const onBeat = (step) => ({ steps: 8, step: 2, notes: [[step, 1, A4]] });
    const score = plainScore(bell, [onBeat(2), { ...onBeat(6), danger_from: 50 }]);
    const moods = { 0: CALM, 3: { ...CALM, danger: 50 } };
    const { onsets } = await studio("music", score, moods, { seconds: 6 });
    const expected = [0.5, 2.5, 3.5, 4.5, 5.5];
    assert.deepEqual(
      onsets.map((time) => Math.round(time * 20) / 20),
      expected,
    );
  });

  await t.test("a failing colony's music is overdriven and out of tune", async () => {
    const score = plainScore(bell, [drone(A4)]);
    // The first note is bent by 0.35 of a semitone.
    const flat = 440 * 2 ** (-0.35 / 12);
    const options = { seconds: 5, from: 4, tones: [440, 3 * 440, flat, 3 * flat] };
    const [pure, overtone] = (await studio("music", score, { 0: CALM }, options)).strengths;
    const failing = await studio("music", score, { 0: { ...CALM, failing: 1 } }, options);
    const [inTune, , bent, grit] = failing.strengths;
    assert.ok(overtone < pure / 100, `${overtone} beside ${pure}`);
    assert.ok(grit > bent / 10 && inTune < bent / 10, String(failing.strengths));
  });

  await t.test("a radio's channel plays in place of the music", async () => {
    const score = plainScore(bell, [drone(A4), drone(A5, { channel: "news" })]);
    const options = { seconds: 3, from: 2, tones: [440, 880] };
    const [music, off] = (await studio("music", score, { 0: CALM }, options)).strengths;
    const tuned = { 0: { ...CALM, channel: "news" } };
    const [hushed, on] = (await studio("music", score, tuned, options)).strengths;
    assert.ok(music > 0.1 && on > 0.1 && off + hushed < 0.001, String([music, off, hushed, on]));
    for (const channel of new Set(sound.layers.flatMap((layer) => layer.channel ?? []))) {
      const layers = sound.layers.filter((layer) => layer.channel === channel);
      const moods = { 0: { ...CALM, channel } };
      const { rms, peak } = await studio("music", { ...sound, layers }, moods, { seconds: 3 });
      assert.ok(rms > 0.02 && peak < 1, `${channel}: rms ${rms}, peak ${peak}`);
    }
  });

  await t.test("the standard music swells with danger, and never clips", async () => {
    const levels = [];
    for (const mood of [{}, { danger: 100 }, { danger: 100, failing: 1 }]) {
      const options = { seconds: 6, from: 2 };
      const { rms, peak } = await studio("music", sound, { 0: { ...CALM, ...mood } }, options);
      t.diagnostic(`${JSON.stringify(mood)}: rms ${rms.toFixed(3)}, peak ${peak.toFixed(3)}`);
      assert.ok(rms > 0.03 && peak < 1);
      levels.push(rms);
    }
    assert.ok(levels[1] > levels[0] * 1.15, String(levels));
  });
});
