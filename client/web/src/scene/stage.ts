/** The renderer and the lights. */

import { Color, DirectionalLight, HemisphereLight, Scene, WebGLRenderer } from "three";
import type { Rig } from "./rig";
import { UNSEEN } from "./terrain";

const DAY = { sun: new Color("#fff1d6"), sky: new Color("#fff8ee") };
const NIGHT = { sun: new Color("#a9b4f0"), sky: new Color("#b0b4e2") };

export class Lights {
  readonly sun = new DirectionalLight(DAY.sun, 1.9);
  readonly sky = new HemisphereLight(DAY.sky, "#c2a988", 1.75);

  constructor(scene: Scene) {
    this.sun.position.set(-16, 30, 14);
    scene.add(this.sun, this.sun.target, this.sky);
  }
}

export class Stage {
  readonly scene = new Scene();
  private readonly lights = new Lights(this.scene);
  private readonly renderer: WebGLRenderer;

  /** Throws if the browser has no WebGL 2. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly fine: boolean,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: fine });
    this.renderer.shadowMap.enabled = fine;
    this.scene.background = UNSEEN;
    const { sun } = this.lights;
    sun.castShadow = fine;
    sun.shadow.mapSize.set(2048, 2048);
    sun.shadow.normalBias = 0.05;
    sun.shadow.intensity = 0.7;
  }

  resize(width: number, height: number): void {
    this.renderer.setPixelRatio(this.fine ? Math.min(devicePixelRatio, 2) : 1);
    this.renderer.setSize(width, height, false);
  }

  /** `darkness` runs from 0 by day to 1 at night. */
  render(rig: Rig, darkness: number): void {
    const { sun, sky } = this.lights;
    sun.color.lerpColors(DAY.sun, NIGHT.sun, darkness);
    sky.color.lerpColors(DAY.sky, NIGHT.sky, darkness);
    sun.position.sub(sun.target.position).add(sun.target.position.copy(rig.target));
    const reach = rig.now.distance * 0.7;
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    sun.shadow.camera.near = -reach;
    sun.shadow.camera.updateProjectionMatrix();
    this.renderer.render(this.scene, rig.camera);
  }

  dispose(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
