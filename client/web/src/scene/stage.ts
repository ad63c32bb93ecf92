/** The renderer. */

import {
  NearestFilter,
  type Object3D,
  Scene,
  SRGBColorSpace,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Quality } from "./quality";
import { createRenderer } from "./renderer";
import type { Rig } from "./rig";

/** What has been drawn: the frames so far, and the draw calls and triangles of the last. */
export interface Tally {
  frames: number;
  calls: number;
  triangles: number;
}

export class Stage {
  readonly tally: Tally = { frames: 0, calls: 0, triangles: 0 };
  private readonly scene = new Scene();
  private readonly renderer: WebGLRenderer;
  /** Ground that stands still is drawn into this, and only when it looks different. */
  private readonly backdrop = new WebGLRenderTarget(1, 1, {
    colorSpace: SRGBColorSpace,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });

  /** Throws if the browser has no WebGL 2. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly quality: Quality,
    sun: Object3D,
    private readonly ground: Object3D,
    private readonly figures: Object3D,
  ) {
    this.scene.add(sun, ground, figures);
    this.renderer = createRenderer(canvas, { alpha: false, antialias: quality.living });
    this.renderer.shadowMap.enabled = quality.shadows > 0;
    this.renderer.info.autoReset = false;
  }

  get pixelRatio(): number {
    return Math.min(devicePixelRatio, this.quality.mostPixelRatio);
  }

  resize(width: number, height: number): void {
    const canvas = this.renderer.domElement;
    this.renderer.setDrawingBufferSize(width, height, this.pixelRatio);
    if (!this.quality.living) this.backdrop.setSize(canvas.width, canvas.height);
  }

  render(rig: Rig, groundChanged: boolean): void {
    const { info } = this.renderer;
    info.reset();
    if (!this.quality.living && groundChanged) this.paintBackdrop(rig);
    this.renderer.render(this.scene, rig.camera);
    const { calls, triangles } = info.render;
    Object.assign(this.tally, { frames: this.tally.frames + 1, calls, triangles });
  }

  private paintBackdrop({ camera }: Rig): void {
    const { scene, ground, figures, renderer, backdrop } = this;
    [scene.background, ground.visible, figures.visible] = [null, true, false];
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
