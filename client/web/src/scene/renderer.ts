import { WebGLRenderer } from "three";

/** Throws, with the browser's own reason, if it has no WebGL 2. */
export function createRenderer(
  canvas: HTMLCanvasElement,
  attributes: WebGLContextAttributes,
): WebGLRenderer {
  let reason = "";
  canvas.addEventListener("webglcontextcreationerror", (event) => {
    reason = (event as WebGLContextEvent).statusMessage;
  });
  const context = canvas.getContext("webgl2", attributes);
  if (!context) throw new Error(reason);
  return new WebGLRenderer({ canvas, context });
}
