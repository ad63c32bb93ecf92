/**
 * The whole map at a texel a tile. The shaders take fog, shores and far land from it, and the
 * minimap its picture. Only the chunks that a delta touched are painted again.
 */

import { Box2, type Color, DataTexture, MathUtils, SRGBColorSpace, Vector2 } from "three";
import { colorOf } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { hexCentre, hexNoise } from "../game/hex";
import { matterAt, warmthAt } from "../game/matter";
import { CHUNK_SIDE, type Hex } from "../generated/schema";
import { Observable } from "../net/observable";
import { inSeason } from "./figures";
import { paintOf } from "./markers";

const FADE_SECONDS = 0.6;
/** The alpha of `land`, as world.glsl reads it. */
const KINDS = { water: 85, dry: 170, built: 255 };
const LIGHTS = { remembered: 0, fading: 150, lit: 255 };
const BLOSSOM = { r: 255, g: 226, b: 110 };
/** Degrees above the air, and the level of lamplight, that are drawn as the most. */
const RED_HOT = 400;
const BRIGHTEST = 4;

const bytesOf = (style: string): Color =>
  paintOf(style).clone().convertLinearToSRGB().multiplyScalar(255);

/** No two tiles of a terrain are quite the same shade. */
export const shadeOf = (tile: Hex): number => 0.95 + hexNoise(tile, 0) * 0.1;

/** Tells its listeners when it has been painted. */
export class Atlas extends Observable {
  readonly uniforms: {
    /** A tile's colour and kind. */
    land: { value: DataTexture };
    /** Whether it is known and lit, and then the same as it was before the fade. */
    sight: { value: DataTexture };
    /** How hot it is, how brightly lamps light it, its cracks, and how worn its rock is. */
    signs: { value: DataTexture };
    /** How far the fade has come. */
    settled: { value: number };
  };
  /** For a 2D canvas. What is unseen is transparent. */
  readonly chart = document.createElement("canvas");
  /** Around all that has been seen, and around the land in it. */
  readonly known = new Box2();
  readonly knownLand = new Box2();
  /** The chunk of each tile that a building covers, by the tile's place in reading order. */
  private builtOn = new Map<number, number>();
  private readonly stale = new Set<number>();
  private fading = new Set<number>();
  /** All that affects every chunk, as it was when they were painted. */
  private backdrop = "";

  constructor(private readonly colony: Colony) {
    super();
    const { width, height } = colony.view;
    const texture = (): DataTexture =>
      new DataTexture(new Uint8Array(width * height * 4), width, height);
    this.uniforms = {
      land: { value: texture() },
      sight: { value: texture() },
      signs: { value: texture() },
      settled: { value: 1 },
    };
    this.uniforms.land.value.colorSpace = SRGBColorSpace;
    Object.assign(this.chart, { width, height });
  }

  isBuiltOn([q, r]: Hex): boolean {
    return this.builtOn.has(r * this.colony.view.width + q);
  }

  /** Notes the chunks that a delta changed, or else all of them. */
  touch(chunks?: Iterable<number>): void {
    const { view, catalogue } = this.colony;
    const tiles = view
      .all("piece")
      .filter((piece) => catalogue.kindOf(piece).class === "building")
      .flatMap((piece) => catalogue.tilesOf(piece));
    const builtOn = new Map(tiles.map(([q, r]) => [r * view.width + q, view.chunkOf([q, r])]));
    for (const [tile, chunk] of [...builtOn, ...this.builtOn]) {
      if (builtOn.has(tile) !== this.builtOn.has(tile)) this.stale.add(chunk);
    }
    this.builtOn = builtOn;
    const backdrop = String([view.game.season, view.game.revealed]);
    const whole = !chunks || backdrop !== this.backdrop;
    if (whole) for (const bounds of [this.known, this.knownLand]) bounds.makeEmpty();
    for (const chunk of whole ? new Array(view.chunkCount).keys() : chunks) this.stale.add(chunk);
    this.backdrop = backdrop;
  }

  /** Paints what is stale, and returns those chunks. A frame must follow, to upload them. */
  paint(): number[] {
    const chunks = [...this.stale];
    if (chunks.length === 0) return chunks;
    const { view, catalogue } = this.colony;
    const season = catalogue.at("seasons", view.game.season);
    const paints = catalogue.all("terrains").map((terrain) => ({
      ...bytesOf(colorOf(inSeason(terrain, season))),
      water: !!terrain.art?.water,
    }));
    // Those of the last fade are painted too, so that they go on from where they have come to.
    const painted = [...new Set([...this.fading, ...chunks])];
    this.fading = new Set(painted.filter((chunk) => this.paintChunk(chunk, paints)));
    this.uniforms.settled.value = 0;
    this.stale.clear();
    this.notify();
    return chunks;
  }

  /** Returns whether the fog changed. */
  fade(seconds: number): boolean {
    const { settled } = this.uniforms;
    const before = settled.value;
    settled.value = Math.min(1, before + seconds / FADE_SECONDS);
    return settled.value !== before;
  }

  /** Returns whether its fog has to fade. */
  private paintChunk(chunk: number, paints: Paint[]): boolean {
    const { view } = this.colony;
    const [land, sight] = [this.uniforms.land.value, this.uniforms.sight.value];
    const [colors, lights] = [land.image.data as Uint8Array, sight.image.data as Uint8Array];
    const signs = this.uniforms.signs.value;
    const [left, top] = view.cornerOf(chunk);
    const picture = new ImageData(CHUNK_SIDE, CHUNK_SIDE);
    const settled = this.uniforms.settled.value;
    let fades = false;
    const point = new Vector2();
    for (const tile of view.chunkTiles(chunk)) {
      const [q, r] = tile;
      const at = (r * view.width + q) * 4;
      const paint = paints[view.tile("terrain", tile) - 1];
      const light = paint ? this.lightOf(tile) : 0;
      const shown = (i: number): number =>
        Math.round(MathUtils.lerp(lights[i + 2] ?? 0, lights[i] ?? 0, settled));
      lights.set([paint ? 255 : 0, light, shown(at), shown(at + 1)], at);
      fades ||= lights[at] !== lights[at + 2] || light !== lights[at + 3];
      if (!paint) continue;
      const color = this.colorOf(tile, paint);
      const dry = this.isBuiltOn(tile) ? KINDS.built : KINDS.dry;
      colors.set([...color, paint.water ? KINDS.water : dry], at);
      (signs.image.data as Uint8Array).set(this.signsOf(tile), at);
      picture.data.set([...color, light ? 255 : 140], ((r - top) * CHUNK_SIDE + q - left) * 4);
      const { x, z } = hexCentre(tile);
      this.known.expandByPoint(point.set(x, z));
      if (!paint.water) this.knownLand.expandByPoint(point);
    }
    this.chart.getContext("2d")?.putImageData(picture, left, top);
    const across = Math.min(CHUNK_SIDE, view.width - left);
    for (const texture of [land, sight, signs]) {
      for (let r = top; r < Math.min(top + CHUNK_SIDE, view.height); r++)
        texture.addUpdateRange((r * view.width + left) * 4, across * 4);
      texture.needsUpdate = true;
    }
    return fades;
  }

  private lightOf(tile: Hex): number {
    if (!this.colony.view.isLit(tile)) return LIGHTS.remembered;
    return this.colony.isFading(tile) ? LIGHTS.fading : LIGHTS.lit;
  }

  private signsOf(tile: Hex): number[] {
    const { view, catalogue } = this.colony;
    const hardness = catalogue.at("terrains", view.tile("terrain", tile)).rock?.hardness || 1;
    const shares = [
      warmthAt(this.colony, tile) / RED_HOT,
      view.tile("light", tile) / BRIGHTEST,
      view.tile("cracks", tile) / 2,
      view.tile("wear", tile) / hardness,
    ];
    return shares.map((share) => MathUtils.clamp(share, 0, 1) * 255);
  }

  /** From afar, a tile has the colour of what lies on it, and flowers are a golden tinge. */
  private colorOf(tile: Hex, paint: Paint): number[] {
    const top = matterAt(this.colony, tile)
      .filter(({ material }) => material.form !== "gas")
      .at(-1);
    if (top && !paint.water) return bytesOf(colorOf(top.material)).toArray();
    const blush = this.colony.view.tile("flowers", tile) > 0 ? 0.4 : 0;
    const shade = paint.water ? 1 : shadeOf(tile);
    return (["r", "g", "b"] as const).map((channel) =>
      Math.min(255, (paint[channel] * (1 - blush) + BLOSSOM[channel] * blush) * shade),
    );
  }
}

/** A terrain's colour, from 0 to 255. */
interface Paint {
  r: number;
  g: number;
  b: number;
  water: boolean;
}
