/** The renderer and the lights. */

import {
  Color,
  DirectionalLight,
  HemisphereLight,
  NearestFilter,
  type Object3D,
  Scene,
  SRGBColorSpace,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";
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
  private readonly scene = new Scene();
  private readonly lights = new Lights(this.scene);
  private readonly renderer: WebGLRenderer;
  /** Without fine graphics the ground is drawn into this, and only when it looks different. */
  private readonly backdrop = new WebGLRenderTarget(1, 1, {
    colorSpace: SRGBColorSpace,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  private backdropShows = "";

  /** Throws if the browser has no WebGL 2. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly fine: boolean,
    private readonly ground: Object3D,
    private readonly figures: Object3D,
  ) {
    this.scene.add(ground, figures);
    this.renderer = new WebGLRenderer({ canvas, antialias: fine });
    canvas.addEventListener("webglcontextrestored", () => {
      this.backdropShows = "";
    });
    this.renderer.shadowMap.enabled = fine;
    this.scene.background = UNSEEN;
    const { sun } = this.lights;
    sun.castShadow = fine;
    sun.shadow.mapSize.set(2048, 2048);
    sun.shadow.normalBias = 0.05;
    sun.shadow.intensity = 0.7;
  }

  resize(width: number, height: number): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, this.fine ? 2 : 1));
    const canvas = this.renderer.domElement;
    this.renderer.setSize(width, height, false);
    if (!this.fine) this.backdrop.setSize(canvas.width, canvas.height);
    this.backdropShows = "";
  }

  /** `darkness` runs from 0 by day to 1 at night. */
  render(rig: Rig, darkness: number, groundChanged: boolean): void {
    const { sun, sky } = this.lights;
    sun.color.lerpColors(DAY.sun, NIGHT.sun, darkness);
    sky.color.lerpColors(DAY.sky, NIGHT.sky, darkness);
    sun.position.sub(sun.target.position).add(sun.target.position.copy(rig.target));
    const reach = rig.now.distance * 0.7;
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    sun.shadow.camera.near = -reach;
    sun.shadow.camera.updateProjectionMatrix();
    const shows = JSON.stringify([rig.now, darkness.toFixed(2)]);
    if (!this.fine && (groundChanged || shows !== this.backdropShows)) this.paintBackdrop(rig);
    this.backdropShows = shows;
    this.renderer.render(this.scene, rig.camera);
  }

  private paintBackdrop({ camera }: Rig): void {
    const { scene, ground, figures, renderer, backdrop } = this;
    [scene.background, ground.visible, figures.visible] = [UNSEEN, true, false];
    renderer.setRenderTarget(backdrop);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    [scene.background, ground.visible, figures.visible] = [backdrop.texture, false, true];
  }

  dispose(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
