/**
 * A person at Chromium. Everything that changes the game is a real click or key press. The page's
 * own objects are only read, to learn where a tile is on the screen and what the view holds.
 *
 *     const ada = await openPlayer(t, server.url, { name: "Ada" });
 *     await ada.start("first-wave", { Seed: run.body.seed });
 *     for (const [, cmd] of run.body.commands) await ada.perform(cmd);
 *
 * A test fails if its page throws, or logs an error. Chromium is $CHROMIUM, or Debian's.
 */
import assert from "node:assert/strict";
import { decode } from "@msgpack/msgpack";
import { chromium } from "playwright-core";

/** A name that is not localhost, so that the page is not a secure context. It leads to loopback. */
export const PLAIN_HOST = "skep.test";

const PATIENCE_MS = 120_000;
const MAX_REPEATS = 20;
/** Few pixels, because they are drawn in software. */
const SMALL = { viewport: { width: 1100, height: 660 }, deviceScaleFactor: 0.5 };

export async function repeatUntil(done, step) {
  for (let steps = 0; !(await done()); steps++) {
    assert.ok(steps < MAX_REPEATS, `It never came about that ${done}`);
    await step();
  }
}

export class Player {
  /** The commands that the server has accepted from this page, as seen on the wire. */
  accepted = [];

  constructor(page) {
    this.page = page;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** The text of all that matches a selector, once something does. */
  async texts(selector) {
    await this.page.locator(selector).first().waitFor({ state: "attached" });
    return this.page.locator(selector).allTextContents();
  }

  async giveName(name) {
    await this.page.getByLabel("What shall the bees call you?").fill(name);
    await this.page.locator("[data-enter]").click();
  }

  /** Sets a field of a form, by its label. */
  async set(label, value) {
    const field = this.page.locator(`.field:has(> span:text-is("${label}")) > :last-child`);
    if (await field.evaluate(({ options }) => !!options)) await field.selectOption(String(value));
    else await field.fill(value);
  }

  /** Makes a match in the lobby, with its fields set by label. */
  async launch(scenario, fields = {}) {
    await this.page.locator(`[data-scenario="${scenario}"]`).click();
    for (const [label, value] of Object.entries(fields)) await this.set(label, value);
    await this.button("Play").click();
    await this.page.waitForURL(/#match=/);
  }

  /** The same, for a match that waits for others. Gives the link that invites to it. */
  async create(scenario, fields) {
    await this.launch(scenario, fields);
    /* The link is there before its maker is seated, so a guest could take the first seat. */
    await this.page.locator("main.room").waitFor();
    return this.page.url();
  }

  /** The same, for a match that starts at once. */
  async start(scenario, fields) {
    await this.launch(scenario, fields);
    await this.settle();
  }

  /** Waits until the match is on show, and every input so far has been answered. */
  async settle() {
    await this.page.waitForFunction(
      () => document.querySelector(".hud[aria-busy=false] :is(.minimap, .signs)"),
      null,
      { polling: 20 },
    );
  }

  /** What a function makes of the page's Colony, and of `argument`. */
  async read(reader, argument) {
    const colony = await this.page.evaluateHandle(
      () => document.querySelector(".scene").board.controller.colony,
    );
    return colony.evaluate(reader, argument);
  }

  /** The same for its Board. */
  async see(reader, argument) {
    const board = await this.page.evaluateHandle(() => document.querySelector(".scene").board);
    return board.evaluate(reader, argument);
  }

  rows(table) {
    return this.read(({ view }, name) => view.all(name), table);
  }

  game() {
    return this.read(({ view }) => view.game);
  }

  /** The pieces of one kind that are in the view. */
  pieces(kind) {
    return this.read(
      ({ view, catalogue }, id) =>
        view.all("piece").filter((piece) => catalogue.kindOf(piece).id === id),
      kind,
    );
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  async click(target) {
    await (typeof target === "string" ? this.page.locator(target) : target).click();
    await this.settle();
  }

  /** Drags the map until no panel hides the tile, and rests the cursor on it. */
  async point(tile) {
    const { mouse } = this.page;
    const { width, height } = this.page.viewportSize();
    const middle = { x: width / 2, y: height * 0.42 };
    const within = (offset, most) => Math.max(-most, Math.min(most, offset));
    for (let drags = 0; drags < 30; drags++) {
      const { x, y, clear } = await this.page.evaluate(async (at) => {
        const scene = document.querySelector(".scene");
        const camera = () => JSON.stringify(scene.board.rig.now);
        for (let before; before !== camera(); await new Promise(requestAnimationFrame))
          before = camera();
        const { x, y } = scene.board.locate(at);
        return { x, y, clear: document.elementFromPoint(x, y) === scene };
      }, tile);
      if (clear) return mouse.move(x, y);
      await mouse.move(middle.x, middle.y);
      await mouse.down();
      await mouse.move(middle.x + within(middle.x - x, 400), middle.y + within(middle.y - y, 220));
      await mouse.up();
    }
    assert.fail(`The tile ${tile} cannot be brought into the clear.`);
  }

  async clickTile(tile) {
    await this.point(tile);
    await this.page.mouse.down();
    await this.page.mouse.up();
    await this.settle();
  }

  /** Selects one of the player's pieces, through the panel that lists them. */
  async select(piece) {
    const shown = this.page.locator(`.selection[data-piece="${piece}"]`);
    const button = `[data-pieces~="${piece}"]`;
    await repeatUntil(
      () => shown.count(),
      () => this.click(button),
    );
  }

  /** The button on show whose offer the command completes, if there is one. */
  async #offerFor(cmd) {
    const aimed = `[data-aimed=${!!cmd.tile}]`;
    const keys = await this.page
      .locator(aimed)
      .evaluateAll((buttons) => buttons.map((button) => button.dataset.cmd));
    const fits = (key) =>
      Object.entries(JSON.parse(key)).every(
        ([name, value]) => name === "rotation" || cmd[name] === value,
      );
    // A building's offer to raise a bee names the building, and the colony's does not.
    const key = keys.find((one) => fits(one) && JSON.parse(one).piece === cmd.piece);
    return key && this.page.locator(`${aimed}[data-cmd='${key}']`).first();
  }

  async #reach(cmd) {
    if (cmd.piece) await this.select(cmd.piece);
    if (cmd.do === "resign") await this.click(this.button("Menu"));
    const tab = this.page.locator(
      `[data-drawer="${cmd.do}"][aria-expanded=false], [data-screen="${cmd.do}"]`,
    );
    if (!cmd.piece && (await tab.count()) > 0) await this.click(tab);
    const open = this.page.locator("[data-drawer][aria-expanded=true]");
    if (!(await this.#offerFor(cmd)) && (await open.count()) > 0) await this.click(open);
    const button = await this.#offerFor(cmd);
    assert.ok(button, `No button gives ${JSON.stringify(cmd)}.`);
    return button;
  }

  /** Gives a command as a run file has it, and checks that the page sent just that. */
  async perform(cmd) {
    await this.settle();
    const before = this.accepted.length;
    await this.click(await this.#reach(cmd));
    const rotate = this.page.locator(`[data-rotation]:not([data-rotation="${cmd.rotation ?? 0}"])`);
    await repeatUntil(
      async () => (await rotate.count()) === 0,
      () => this.press("r"),
    );
    if (cmd.tile) await this.clickTile(cmd.tile);
    if (cmd.text) await this.page.locator("dialog input").fill(cmd.text);
    if ((await this.button("Confirm").count()) > 0) await this.click(this.button("Confirm"));
    const plain = ({ rotation, ...rest }) => ({ ...rest, rotation: rotation ?? 0 });
    const toast = await this.page.locator(".toast").allTextContents();
    assert.deepEqual(this.accepted.slice(before).map(plain), [plain(cmd)], toast[0]);
    if ((await this.page.locator(".alert.aim, .sheet").count()) > 0) await this.press("Escape");
  }
}

function watchWire(player) {
  player.page.on("websocket", (socket) => {
    const sent = new Map();
    socket.on("framesent", ({ payload }) => {
      const { t, id, cmd } = decode(payload);
      if (t === "cmd") sent.set(id, cmd);
    });
    socket.on("framereceived", ({ payload }) => {
      const { t, re } = decode(payload);
      if (t === "ok" && sent.has(re)) player.accepted.push(sent.get(re));
    });
  });
}

/**
 * Opens a URL in a browser of its own, which closes with the test. Options: `name` to give,
 * `identity` to play with a harness client's key, `viewport`, `motion` to leave animation on,
 * `touch` for a touch screen, `storage` for further items of local storage, `flags` for Chromium,
 * and `as` for a subclass of Player. WebGL's calls are made and checked, but fill no pixels unless
 * `pixels`, $SKEP_SHOTS or $SKEP_TEST_LONG is set, because that is slow in software.
 */
export async function openPlayer(t, url, options = {}) {
  const {
    name,
    identity,
    viewport,
    motion,
    touch,
    storage,
    flags = [],
    pixels = !!(process.env.SKEP_TEST_LONG || process.env.SKEP_SHOTS),
    as: Kind = Player,
  } = options;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [
      "--enable-unsafe-swiftshader",
      "--disable-gpu-compositing",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      ...(pixels ? [] : ["--disable-gl-drawing-for-tests"]),
      ...flags,
    ],
  });
  const problems = [];
  t.after(async () => {
    await browser.close();
    assert.deepEqual(problems, []);
  });
  const page = await browser.newPage({
    ...(viewport ? { viewport } : SMALL),
    reducedMotion: motion ? null : "reduce",
    hasTouch: touch,
  });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => {
    const text = message.text();
    // Chromium itself logs each attempt to reach a server that a test has stopped.
    if (message.type() === "error" && !/^WebSocket connection to|net::ERR_/.test(text))
      problems.push(text);
  });
  await page.addInitScript((items) => Object.assign(localStorage, { ...items, ...localStorage }), {
    "skep.settings.quality": "low",
    "skep.settings.edgePan": "false",
    "skep.settings.volume": "0",
    "skep.coach": "off",
    ...(identity && { "skep.key": Buffer.from(identity.seed).toString("hex") }),
    ...storage,
  });
  const player = new Kind(page);
  watchWire(player);
  await page.goto(url);
  if (name) await player.giveName(name);
  return player;
}
