/**
 * skep-sdl in an X server of its own, played with real clicks and keys. What to click is read from
 * `--describe`, which prints what the window shows.
 */
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { isDeepStrictEqual, promisify } from "node:util";
import { scratchFolder } from "../e2e/harness/index.mjs";
import { launch } from "../e2e/harness/programs.mjs";

/** Only a failing test waits this long. */
const PATIENCE_MS = 60_000;
const TILE_MARGIN_PX = 80;

class Window {
  /** The last line of `--describe`. */
  shown = { items: [], inputs: 0 };
  #changes = new EventEmitter();
  #inputs = 0;
  #process;

  constructor(display, args, home, variables) {
    this.display = display;
    this.home = home;
    const env = {
      DISPLAY: display,
      HOME: home,
      XDG_CONFIG_HOME: "",
      SDL_VIDEODRIVER: "x11",
      SDL_RENDER_DRIVER: "software",
      SDL_FRAMEBUFFER_ACCELERATION: "0",
      LC_ALL: "C.UTF-8",
      ...variables,
    };
    this.#process = launch("skep-sdl", ["--describe", ...args], { env });
    createInterface(this.#process.child.stdout).on("line", (line) => {
      this.shown = JSON.parse(line);
      this.#changes.emit("change");
    });
  }

  get texts() {
    return this.shown.items.map(({ text }) => text);
  }

  /** Gives the first true value of `find`, once all input has been acted on and answered. */
  async until(what, find) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      const found = !this.shown.busy && this.shown.inputs >= this.#inputs && find();
      if (found) return found;
      await once(this.#changes, "change", { signal }).catch(() => {
        const { stderr } = this.#process.output;
        assert.fail(`Waited for ${what}, and saw:\n${this.texts.join("\n")}\n${stderr}`);
      });
    }
  }

  sees(pattern) {
    return this.until(pattern, () => this.texts.find((text) => pattern.test(text)));
  }

  async #send(inputs, ...words) {
    this.#inputs = this.shown.inputs + inputs;
    const env = { ...process.env, DISPLAY: this.display };
    await promisify(execFile)("xdotool", words.map(String), { env });
    await this.until(`${words.join(" ")} to be taken`, () => true);
  }

  focus() {
    return this.#send(0, "search", "--sync", "--name", "^Skep$", "windowfocus", "--sync");
  }

  async resize(width, height) {
    await this.#send(
      0,
      "search",
      "--name",
      "^Skep$",
      "windowmove",
      0,
      0,
      "windowsize",
      width,
      height,
    );
    const dots = () => Math.floor((this.shown.window[0] * this.shown.scale) / 100);
    await this.until(`a width of ${width}`, () => Math.abs(dots() - width) <= 2);
  }

  press(key) {
    return this.#send(1, "key", key);
  }

  async type(text) {
    await this.#send(text.length, "type", text);
    await this.until(`"${text}" to be typed`, () => this.texts.includes(text));
  }

  #clickAt(x, y, button = 1) {
    return this.#send(1, "mousemove", ...this.#dots(x, y), "click", button);
  }

  #dots(...px) {
    return px.map((length) => Math.round((length * this.shown.scale) / 100));
  }

  #button(test) {
    return this.shown.items.find((item) => "x" in item && test(item));
  }

  async #clickButton(what, test) {
    let button = await this.until(`a button for ${what}`, () => this.#button(test));
    for (let notches = 0; !button.shown; notches++) {
      assert.ok(notches < 40, `${what} cannot be scrolled to`);
      await this.#clickAt(button.x, 300, button.y < 300 ? 4 : 5);
      button = this.#button(test);
    }
    await this.#clickAt(button.x, button.y);
  }

  click(label) {
    return this.#clickButton(label, ({ text }) => text === label);
  }

  /** The px of a tile's centre. */
  placeOf([q, r]) {
    const { origin, step } = this.shown;
    return [origin[0] + (2 * q + r) * step[0], origin[1] + r * step[1]];
  }

  /** Pans until the tile is well inside the map, and gives its pixel. */
  async #reveal(tile) {
    for (;;) {
      const { corner, size } = this.shown;
      const [x, y] = this.placeOf(tile);
      if (x < corner[0] + TILE_MARGIN_PX) await this.press("a");
      else if (x > corner[0] + size[0] - TILE_MARGIN_PX) await this.press("d");
      else if (y < corner[1] + TILE_MARGIN_PX) await this.press("w");
      else if (y > corner[1] + size[1] - TILE_MARGIN_PX) await this.press("s");
      else return [x, y];
    }
  }

  async pointAt(tile) {
    await this.#send(0, "mousemove", ...this.#dots(...(await this.#reveal(tile))));
    await this.until(`the cursor on ${tile}`, () => isDeepStrictEqual(this.shown.pointed, tile));
  }

  async clickTile(tile) {
    await this.#clickAt(...(await this.#reveal(tile)));
  }

  /** Selects a piece, or with 0 the colony. Each click takes the next piece on the tile. */
  async select(id) {
    while (this.shown.selected !== id && this.shown.selected) await this.press("Escape");
    for (let clicks = 0; this.shown.selected !== id; clicks++) {
      assert.ok(clicks < this.shown.pieces.length, `Piece ${id} cannot be selected.`);
      await this.clickTile(this.shown.pieces.find((piece) => piece.id === id).at);
    }
  }

  /** Takes in hand the offer that leads to a command, or gives it if it needs no tile. */
  async choose(cmd) {
    const leadsThere = (item) =>
      item.cmd &&
      Object.keys(item.cmd).every((key) => isDeepStrictEqual(item.cmd[key], cmd[key] ?? 0));
    const opensIt = ({ opens }) => opens === cmd.do;
    await this.select(cmd.piece ?? 0);
    if (this.#button(opensIt)) await this.#clickButton(cmd.do, opensIt);
    await this.#clickButton(JSON.stringify(cmd), leadsThere);
  }

  /** Gives a command, such as one of a bot's, as a person would. */
  async perform(cmd) {
    if (cmd.do === "end_turn") return this.press("Return");
    await this.choose(cmd);
    while (cmd.tile && this.shown.rotation !== (cmd.rotation ?? 0)) await this.press("r");
    if (cmd.tile) await this.clickTile(cmd.tile);
    if (this.#button(({ text }) => text === "Confirm")) await this.press("Return");
  }

  /** Fails unless it was still running and exits with 0, so a crash fails any test. */
  async close() {
    const { child, ended } = this.#process;
    if (child.killed) return;
    child.kill("SIGTERM");
    const { status, stderr } = await ended;
    assert.equal(status, 0, stderr);
  }
}

/** Writes a file of settings, and gives its path. */
export function settingsFile(text) {
  const path = join(scratchFolder(), "sdl.ini");
  writeFileSync(path, text);
  return path;
}

/**
 * Opens skep-sdl until the test ends. A `home` that was used before has that player's key. Unless
 * other `settings` are given nothing glides, which saves waiting.
 */
export async function openWindow(t, args, options = {}) {
  const { home = scratchFolder(), env = {}, screen = "1280x760" } = options;
  const { settings = "reduced-motion = true" } = options;
  const words = ["-displayfd", "1", "-screen", "0", `${screen}x24`, "-nolisten", "tcp", "-noreset"];
  const xvfb = spawn("Xvfb", words, { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => xvfb.kill());
  const [number] = await once(createInterface(xvfb.stdout), "line");
  const window = new Window(
    `:${number}`,
    ["--settings", settingsFile(settings), ...args],
    home,
    env,
  );
  t.after(() => window.close().finally(() => xvfb.kill()));
  await window.until("the window", () => window.texts.length > 0);
  await window.focus();
  return window;
}

/** Opens a window, gives a name, and waits for the lobby. */
export async function signIn(t, server, name, options) {
  const window = await openWindow(t, [server.url], options);
  await window.type(name);
  await window.press("Return");
  await window.until("the lobby", () => window.texts.some((text) => text.includes(`${name} · `)));
  return window;
}
