/** Pictures of models, for buttons and panels. Each is rendered once. */

import {
  Box3,
  type BufferGeometry,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  OrthographicCamera,
  Scene,
  Vector3,
  type WebGLRenderer,
} from "three";
import { createRenderer } from "./renderer";
import { SUNWARD } from "./sky";

const pictures = new Map<BufferGeometry, HTMLCanvasElement>();
const SOLID = new MeshLambertMaterial({ vertexColors: true });
const sun = new DirectionalLight("#fff1d6", 1.9);
sun.position.copy(SUNWARD);
const scene = new Scene().add(sun, new HemisphereLight("#fff8ee", "#c2a988", 1.75));
let renderer: WebGLRenderer | undefined;

/** Looks at a model from the front and a little above, and fits it to a square. */
function frame(model: BufferGeometry): OrthographicCamera {
  const camera = new OrthographicCamera();
  camera.position.set(9, 12, 20);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const seen = model.clone().applyMatrix4(camera.matrixWorldInverse);
  const bounds = new Box3().setFromObject(new Mesh(seen));
  const [{ x, y }, size] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3())];
  const half = Math.max(size.x, size.y) * 0.52;
  Object.assign(camera, { left: x - half, right: x + half, top: y + half, bottom: y - half });
  camera.updateProjectionMatrix();
  return camera;
}

/** Gives nothing if the browser has no WebGL 2. */
export function pictureOf(model: BufferGeometry, pixels: number): HTMLCanvasElement | undefined {
  const known = pictures.get(model);
  if (known && known.height >= pixels) return known;
  try {
    renderer ??= createRenderer(document.createElement("canvas"), { alpha: true, antialias: true });
  } catch {
    return undefined;
  }
  if (renderer.domElement.height !== pixels) renderer.setSize(pixels, pixels, false);
  const mesh = new Mesh(model, SOLID);
  renderer.render(scene.add(mesh), frame(model));
  scene.remove(mesh);
  const picture = Object.assign(document.createElement("canvas"), {
    width: pixels,
    height: pixels,
  });
  picture.getContext("2d")?.drawImage(renderer.domElement, 0, 0);
  pictures.set(model, picture);
  return picture;
}
