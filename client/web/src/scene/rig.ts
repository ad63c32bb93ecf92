/** The camera, which looks down at a point on the ground and glides towards where it is sent. */

import { type Box2, MathUtils, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three";
import { hexAt, hexCentre } from "../game/hex";
import type { Hex } from "../generated/schema";
import { HIGHEST_GROUND, type Spot } from "./ground";

const NEAREST = 11;
export const USUAL_DISTANCE = 32;
/** The camera can always go this far back, however little is known. */
const LEAST_OVERVIEW = 64;
/** It looks across the ground from close by, and down on it from afar. */
const TILT = { from: 36, to: 78, topDistance: 260 };
/** Half the height that a wide screen shows, at a distance of 1. */
const SPREAD = Math.tan(MathUtils.degToRad(15));
/** How much larger than the map the overview is, to clear the panels. */
const OVERVIEW_ROOM = { wide: 1.5, narrow: 1.08, high: 1.35 };
const EYE_LEVEL = 0.5;
const GLIDE_PER_SECOND = 11;
/** Of the distance. */
const MOST_SHAKE = 0.006;
const SHAKE_SECONDS = 0.45;

export interface Pixel {
  x: number;
  y: number;
}

export class Rig {
  readonly camera = new PerspectiveCamera();
  /** Where the camera is, and where it is going. `yaw` is in radians. */
  readonly now = { x: 0, z: 0, yaw: 0, distance: USUAL_DISTANCE };
  private readonly goal = { ...this.now };
  private readonly size = new Vector2(1, 1);
  private beforeOverview?: Rig["goal"];
  /** From 0 to 1. */
  private tremor = 0;

  /** `known` is around all that has been seen, and may grow. */
  constructor(
    private readonly farCorner: Hex,
    private readonly known: Box2,
  ) {}

  get target(): Spot {
    return { x: this.now.x, y: EYE_LEVEL, z: this.now.z };
  }

  /** It is zoomed right out, or on its way there. */
  get inOverview(): boolean {
    return !!this.beforeOverview;
  }

  resize(width: number, height: number): void {
    const aspect = width / height;
    this.size.set(width, height);
    // A phone held upright would otherwise show only a few tiles across.
    const spread = SPREAD / Math.sqrt(Math.min(aspect, 1));
    Object.assign(this.camera, { aspect, fov: MathUtils.radToDeg(2 * Math.atan(spread)) });
  }

  lookAt({ x, z }: { x: number; z: number }): void {
    const limit = hexCentre(this.farCorner);
    this.goal.x = MathUtils.clamp(x, 0, limit.x);
    this.goal.z = MathUtils.clamp(z, 0, limit.z);
  }

  /** The same, and comes down from the overview. */
  visit(spot: { x: number; z: number }): void {
    if (this.inOverview) this.toggleOverview();
    this.lookAt(spot);
  }

  /** Sets the distance, as a share of the usual one. */
  standOff(share: number): void {
    this.goal.distance = Math.max(NEAREST, USUAL_DISTANCE * share);
  }

  /** Moves no more than it must to keep a spot within a share of its distance from the middle. */
  tow({ x, z }: Spot, slack: number): void {
    const rope = new Vector2(this.goal.x - x, this.goal.z - z);
    rope.clampLength(0, this.goal.distance * slack * Math.min(1, this.camera.aspect));
    this.lookAt({ x: x + rope.x, z: z + rope.y });
  }

  /** Moves by shares of the camera's distance, along the screen's axes. */
  pan(right: number, down: number): void {
    const { x, z, yaw, distance } = this.goal;
    const [cos, sin] = [Math.cos(yaw) * distance, Math.sin(yaw) * distance];
    this.lookAt({ x: x + right * cos + down * sin, z: z - right * sin + down * cos });
  }

  /** Moves at once, so that the ground under one pixel comes to lie under another. */
  drag(from: Pixel, to: Pixel): void {
    const [a, b] = [this.groundUnder(from, EYE_LEVEL), this.groundUnder(to, EYE_LEVEL)];
    this.lookAt({ x: this.now.x + a.x - b.x, z: this.now.z + a.z - b.z });
    this.step(Infinity);
  }

  /** Looks at a place from a distance that suits a wide screen, or from further on a narrow one. */
  frame(spot: { x: number; z: number }, distance: number, wide = OVERVIEW_ROOM.wide): void {
    this.lookAt(spot);
    this.goal.distance = distance * Math.max(1, wide / this.camera.aspect);
    this.beforeOverview = undefined;
  }

  turn(radians: number): void {
    this.goal.yaw += radians;
  }

  /** Closes in on the ground under a pixel, or else on the middle. Right out, it centres the map. */
  zoom(factor: number, towards?: Pixel): void {
    const { goal } = this;
    const distance = Math.max(NEAREST, goal.distance * factor);
    if (factor > 1 && distance >= this.overviewDistance) {
      this.showOverview(USUAL_DISTANCE);
      return;
    }
    if (towards && factor < 1) {
      const { x, z } = this.groundUnder(towards, EYE_LEVEL);
      const share = 1 - distance / goal.distance;
      this.lookAt({ x: MathUtils.lerp(goal.x, x, share), z: MathUtils.lerp(goal.z, z, share) });
    }
    goal.distance = distance;
    this.beforeOverview = undefined;
  }

  toggleOverview(): void {
    if (!this.beforeOverview) {
      this.showOverview(this.goal.distance);
      return;
    }
    Object.assign(this.goal, { ...this.beforeOverview, yaw: this.goal.yaw });
    this.beforeOverview = undefined;
  }

  /** `strength` is from 0 to 1. */
  shake(strength: number): void {
    this.tremor = Math.max(this.tremor, Math.min(1, strength));
  }

  /** Returns whether it has further to go. */
  step(seconds: number): boolean {
    const { now, goal } = this;
    this.tremor = Math.max(0, this.tremor - seconds / SHAKE_SECONDS);
    let gliding = this.tremor > 0;
    for (const axis of ["x", "z", "yaw", "distance"] as const) {
      now[axis] = MathUtils.damp(now[axis], goal[axis], GLIDE_PER_SECOND, seconds);
      if (Math.abs(goal[axis] - now[axis]) < 0.004) now[axis] = goal[axis];
      else gliding = true;
    }
    this.place();
    return gliding;
  }

  project(spot: Spot): Pixel {
    const { x, y } = new Vector3().copy(spot).project(this.camera);
    return { x: ((x + 1) / 2) * this.size.x, y: ((1 - y) / 2) * this.size.y };
  }

  /** Whether anything that stands on a spot could be on the screen. */
  shows(spot: Spot): boolean {
    const { x, y, z } = new Vector3().copy(spot).project(this.camera);
    const margin = 1 + 4 / (this.now.distance * SPREAD);
    return Math.abs(x) < margin && Math.abs(y) < margin && z < 1;
  }

  /** Whether a spot is in the middle part of the screen, clear of the panels. */
  showsWell(spot: Spot): boolean {
    const { x, y } = this.project(spot);
    return Math.abs(x / this.size.x - 0.5) < 0.25 && Math.abs(y / this.size.y - 0.43) < 0.23;
  }

  groundUnder({ x, y }: Pixel, height: number): Spot {
    const caster = new Raycaster();
    const onScreen = new Vector2((x / this.size.x) * 2 - 1, 1 - (y / this.size.y) * 2);
    caster.setFromCamera(onScreen, this.camera);
    return (
      caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -height), new Vector3()) ??
      this.target
    );
  }

  /** The first tile that the ray through a pixel meets on its way down. */
  pick(pixel: Pixel, heightOf: (tile: Hex) => number): Hex {
    for (let height = HIGHEST_GROUND; ; height -= 0.05) {
      const { x, z } = this.groundUnder(pixel, height);
      const tile = hexAt(x, z);
      if (heightOf(tile) >= height) return tile;
    }
  }

  /** At which all that is known fits on the screen, as the camera is turned. */
  private get overviewDistance(): number {
    const { aspect, fov } = this.camera;
    const { x, y } = this.known.getSize(new Vector2());
    const [cos, sin] = [Math.abs(Math.cos(this.goal.yaw)), Math.abs(Math.sin(this.goal.yaw))];
    const across = (x * cos + y * sin) * (aspect > 1 ? OVERVIEW_ROOM.wide : OVERVIEW_ROOM.narrow);
    const down = (x * sin + y * cos) * OVERVIEW_ROOM.high;
    const spread = Math.tan(MathUtils.degToRad(fov / 2));
    return Math.max(LEAST_OVERVIEW, Math.max(across / aspect, down) / (2 * spread));
  }

  private showOverview(distanceAfter: number): void {
    const { x, y } = this.known.getCenter(new Vector2());
    this.beforeOverview ??= { ...this.goal, distance: distanceAfter };
    this.goal.distance = this.overviewDistance;
    this.lookAt({ x, z: y });
  }

  private place(): void {
    const { camera, tremor } = this;
    const { distance, yaw } = this.now;
    const height = Math.log(distance / NEAREST) / Math.log(TILT.topDistance / NEAREST);
    const pitch = MathUtils.degToRad(MathUtils.lerp(TILT.from, TILT.to, Math.min(1, height)));
    const jolt = tremor ** 2 * MOST_SHAKE * distance;
    const target = new Vector3(Math.sin(tremor * 37), 0, Math.cos(tremor * 29))
      .multiplyScalar(jolt)
      .add(this.target);
    camera.position.setFromSphericalCoords(distance, Math.PI / 2 - pitch, yaw).add(target);
    camera.lookAt(target);
    Object.assign(camera, { near: distance / 8, far: distance * 6 });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
