/** The camera, which looks down at a point on the ground and glides towards where it is sent. */

import { MathUtils, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three";
import { hexAt, hexCentre } from "../game/hex";
import type { Hex } from "../generated/schema";
import { HIGHEST_GROUND, type Spot } from "./ground";

const PITCH = MathUtils.degToRad(52);
const NEAREST = 14;
const FARTHEST = 90;
const EYE_LEVEL = 0.5;
const GLIDE_PER_SECOND = 12;

export interface Pixel {
  x: number;
  y: number;
}

export class Rig {
  readonly camera = new PerspectiveCamera(30, 1, 2, 300);
  /** Where the camera is, and where it is going. `yaw` is in radians. */
  readonly now = { x: 0, z: 0, yaw: 0, distance: 34 };
  private readonly goal = { ...this.now };
  private readonly size = new Vector2(1, 1);

  constructor(private readonly farCorner: Hex) {}

  get target(): Spot {
    return { x: this.now.x, y: EYE_LEVEL, z: this.now.z };
  }

  resize(width: number, height: number): void {
    this.size.set(width, height);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  lookAt({ x, z }: { x: number; z: number }): void {
    const limit = hexCentre(this.farCorner);
    this.goal.x = MathUtils.clamp(x, 0, limit.x);
    this.goal.z = MathUtils.clamp(z, 0, limit.z);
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

  turn(radians: number): void {
    this.goal.yaw += radians;
  }

  zoom(factor: number): void {
    this.goal.distance = MathUtils.clamp(this.goal.distance * factor, NEAREST, FARTHEST);
  }

  /** Returns whether it has further to go. */
  step(seconds: number): boolean {
    const { now, goal, camera } = this;
    let gliding = false;
    for (const axis of ["x", "z", "yaw", "distance"] as const) {
      now[axis] = MathUtils.damp(now[axis], goal[axis], GLIDE_PER_SECOND, seconds);
      if (Math.abs(goal[axis] - now[axis]) < 0.004) now[axis] = goal[axis];
      else gliding = true;
    }
    const target = new Vector3().copy(this.target);
    camera.position.setFromSphericalCoords(now.distance, Math.PI / 2 - PITCH, now.yaw).add(target);
    camera.lookAt(target);
    camera.updateMatrixWorld();
    return gliding;
  }

  project(spot: Spot): Pixel {
    const { x, y } = new Vector3().copy(spot).project(this.camera);
    return { x: ((x + 1) / 2) * this.size.x, y: ((1 - y) / 2) * this.size.y };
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
}
