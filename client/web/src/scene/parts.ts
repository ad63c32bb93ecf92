/** Makes low-poly models out of coloured primitives. docs/art.md describes them for modders. */

import {
  Box3,
  BoxGeometry,
  type BufferAttribute,
  BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  Euler,
  Float32BufferAttribute,
  MathUtils,
  Matrix3,
  Matrix4,
  OctahedronGeometry,
  Quaternion,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";
import type { ArtPart, Triple } from "../game/catalogue";

const standing = (shape: BufferGeometry): BufferGeometry => shape.translate(0, 0.5, 0);

/** Each is one unit across. The round ones are centred on their place, and the rest stand on it. */
const SHAPES = {
  ball: new SphereGeometry(0.5, 8, 6),
  gem: new OctahedronGeometry(0.5),
  rock: new DodecahedronGeometry(0.5),
  ring: new TorusGeometry(0.42, 0.08, 4, 10).rotateX(Math.PI / 2).scale(1, 6.25, 1),
  box: standing(new BoxGeometry()),
  hex: standing(new CylinderGeometry(0.5, 0.5, 1, 6)),
  drum: standing(new CylinderGeometry(0.5, 0.5, 1, 10)),
  cone: standing(new ConeGeometry(0.5, 1, 6)),
  blade: standing(new ConeGeometry(0.5, 1, 3, 1, true)),
  dome: new SphereGeometry(0.5, 10, 3, 0, 2 * Math.PI, 0, Math.PI / 2).scale(1, 2, 1),
};

type Shape = keyof typeof SHAPES;

/** What the colour words `color`, `accent` and `team` stand for. */
export type Palette = Record<string, string>;

export function part(
  shape: Shape,
  color: string,
  at: Triple,
  size: Triple,
  turn?: Triple,
): ArtPart {
  return { shape, color, at, size, turn };
}

/** A part and its mirror image. Models face along x, so their sides are at plus and minus z. */
export function pair(one: ArtPart): ArtPart[] {
  const [x, y, z] = one.at ?? [0, 0, 0];
  const [roll, yaw, pitch] = one.turn ?? [0, 0, 0];
  return [one, { ...one, at: [x, y, -z], turn: [-roll, -yaw, pitch] }];
}

/** What `make` gives for each of `count` places on a circle. */
export function around(
  count: number,
  radius: number,
  make: (x: number, z: number, index: number) => ArtPart | ArtPart[],
): ArtPart[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (index / count) * 2 * Math.PI;
    return make(Math.cos(angle) * radius, Math.sin(angle) * radius, index);
  }).flat();
}

export function placed(parts: ArtPart[], [dx, dy, dz]: Triple, scale = 1): ArtPart[] {
  return parts.map(({ at: [x, y, z] = [0, 0, 0], size = [100, 100, 100], ...rest }) => ({
    ...rest,
    at: [x * scale + dx, y * scale + dy, z * scale + dz],
    size: size.map((length) => length * scale) as Triple,
  }));
}

function matrixOf({ at = [0, 0, 0], size = [100, 100, 100], turn = [0, 0, 0] }: ArtPart): Matrix4 {
  const angles = new Euler(...(turn.map(MathUtils.degToRad) as Triple));
  return new Matrix4().compose(
    new Vector3(...at).divideScalar(100),
    new Quaternion().setFromEuler(angles),
    new Vector3(...size).divideScalar(100),
  );
}

/** The way out from the middle of a part at each of its vertices, along which an outline grows. */
function swellsOf(shape: BufferGeometry, matrix: Matrix4): number[] {
  const corners = shape.getAttribute("position") as BufferAttribute;
  const middle = new Box3().setFromBufferAttribute(corners).getCenter(new Vector3());
  const turn = new Matrix3().getNormalMatrix(matrix);
  return Array.from({ length: corners.count }, (_, i) =>
    new Vector3().fromBufferAttribute(corners, i).sub(middle).applyNormalMatrix(turn).toArray(),
  ).flat();
}

/** One flat-shaded geometry with a colour at each vertex. An unknown shape is drawn as a box. */
export function buildModel(parts: ArtPart[], palette: Palette = {}): BufferGeometry {
  const positions: number[] = [];
  const colors: number[] = [];
  const swells: number[] = [];
  for (const one of parts) {
    const source = SHAPES[one.shape as Shape] ?? SHAPES.box;
    const shape = source.index ? source.toNonIndexed() : source.clone();
    swells.push(...swellsOf(shape, matrixOf(one)));
    shape.applyMatrix4(matrixOf(one));
    const paint = one.color ?? "color";
    const { r, g, b } = new Color(palette[paint] ?? paint);
    const { array, count } = shape.getAttribute("position");
    positions.push(...array);
    for (let vertex = 0; vertex < count; vertex++) colors.push(r, g, b);
  }
  const model = new BufferGeometry();
  model.setAttribute("position", new Float32BufferAttribute(positions, 3));
  model.setAttribute("color", new Float32BufferAttribute(colors, 3));
  model.setAttribute("swell", new Float32BufferAttribute(swells, 3));
  model.computeVertexNormals();
  return model;
}
