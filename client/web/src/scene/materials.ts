/** The scene's materials. Each file in shaders/ holds both stages of one, and follows world.glsl. */

import {
  Color,
  CustomBlending,
  type IUniform,
  ShaderMaterial,
  type ShaderMaterialParameters,
  UniformsLib,
  UniformsUtils,
  Vector2,
  Vector3,
} from "three";
import { SHAPES } from "./markers";
import type { Quality } from "./quality";
import figure from "./shaders/figure.glsl";
import flame from "./shaders/flame.glsl";
import floor from "./shaders/floor.glsl";
import glass from "./shaders/glass.glsl";
import ground from "./shaders/ground.glsl";
import liquid from "./shaders/liquid.glsl";
import marker from "./shaders/marker.glsl";
import motes from "./shaders/motes.glsl";
import outline from "./shaders/outline.glsl";
import smoke from "./shaders/smoke.glsl";
import world from "./shaders/world.glsl";

/** How many units can press the grass down at once. */
const PRESSERS = 24;
/** Grass is drawn no further from the camera than this. */
export const GRASS_DISTANCE = 80;

/** What is drawn without a test of depth shows through all that comes before it. */
export const ORDER = {
  floor: 1,
  liquids: 1.5,
  decals: 2,
  marks: 3,
  badges: 4,
  structureOutlines: 5,
  structures: 6,
  unitOutlines: 7,
  units: 8,
  smoke: 9,
};

export function createMaterials(quality: Quality, shared: Record<string, IUniform>) {
  const uniforms = {
    /** In the page's pixels. */
    viewport: { value: new Vector2(1, 1) },
    pixelRatio: { value: 1 },
    /** A unit's place, with how hard it presses as y. */
    pressers: { value: Array.from({ length: PRESSERS }, () => new Vector3()) },
    grassDistance: { value: GRASS_DISTANCE },
    centre: { value: new Vector3() },
    shed: { value: new Color() },
  };
  const make = (source: string, options: ShaderMaterialParameters): ShaderMaterial =>
    new ShaderMaterial({
      vertexShader: `#define VERTEX\n${world}\n${source}`,
      fragmentShader: `${world}\n${source}`,
      defines: { ...SHAPES, PRESSERS, SMOKE_STEPS: quality.smokeSteps },
      uniforms: { ...UniformsUtils.clone(UniformsLib.lights), ...shared, ...uniforms },
      lights: true,
      ...options,
    });
  // Blended, and yet drawn in order among the opaque things, which `transparent` would not be.
  const underfoot = { blending: CustomBlending, depthWrite: false };
  const airy = { transparent: true, depthWrite: false };
  return {
    uniforms,
    floor: make(floor, {}),
    ground: make(ground, { vertexColors: true }),
    liquid: make(liquid, { blending: CustomBlending }),
    flame: make(flame, {}),
    figure: make(figure, { vertexColors: true }),
    glass: make(glass, { vertexColors: true, transparent: true }),
    outline: make(outline, { depthTest: false, depthWrite: false }),
    decal: make(marker, underfoot),
    marker: make(marker, { ...underfoot, depthTest: false }),
    smoke: make(smoke, airy),
    motes: make(motes, airy),
  };
}

export type Materials = ReturnType<typeof createMaterials>;
