// The per-view uniforms that all shaders share: the exit's clip plane and the fog.
import { Color, LinearSRGBColorSpace, Vector3, Vector4 } from "three";

import type { View } from "./view_tree";

/** The colour without conversion to linear, for use after lighting. */
export function srgbOf(color: string): Vector3 {
  return new Vector3().setFromColor(new Color().setStyle(color, LinearSRGBColorSpace));
}

/** Planes are in the camera's frame, in metres of the view's space. */
export const viewUniforms = {
  exitPlane: { value: new Vector4() },
  viewFog: { value: new Vector4() },
  fogHeightPlane: { value: new Vector4() },
};

export const viewGlsl = `
uniform vec4 exitPlane;      // positive beyond the exit
uniform vec4 viewFog;        // colour, density
uniform vec4 fogHeightPlane; // gives a point's height over the fog's base, times the falloff

// The half-pixel margin prevents a seam at the sill under MSAA.
bool isBeforeExit(vec3 point) {
  float beyond = dot(exitPlane, vec4(point, 1.0));
  return beyond < -0.5 * fwidth(beyond);
}

// The fraction of a point's light that reaches the exit, or the eye, through exponential height fog.
float transmittance(vec3 point) {
  vec3 ray = normalize(point);
  float start = exitPlane.w == 0.0 ? 0.0 : -exitPlane.w / max(dot(exitPlane.xyz, ray), 1e-9);
  float pathLength = max(length(point) - start, 0.0);
  float heightDelta = dot(fogHeightPlane.xyz, ray) * pathLength;
  float absDelta = max(abs(heightDelta), 1e-3);
  float maxDensity = exp(-max(dot(fogHeightPlane, vec4(ray * start, 1.0)) + min(heightDelta, 0.0), -30.0));
  return exp(-viewFog.a * maxDensity * (pathLength / absDelta) * (1.0 - exp(-absDelta)));
}
`;

export function toCameraFrame(view: View, direction: Vector3): Vector3 {
  return direction.clone().transformDirection(view.pose.clone().invert());
}

export function setViewUniforms(view: View, isFlat: boolean): void {
  const { normal, constant } = view.frustum[0];
  viewUniforms.exitPlane.value.set(...normal.toArray(), constant * view.pose.getMaxScaleOnAxis());
  const fog = isFlat ? undefined : view.space.metadata.fog;
  viewUniforms.viewFog.value.set(...srgbOf(fog?.color ?? "#000").toArray(), fog ? Math.log(20) / fog.distance : 0);
  const height = new Vector3().setFromMatrixPosition(view.pose).dot(view.space.up) - (fog?.base ?? 0);
  viewUniforms.fogHeightPlane.value
    .set(...toCameraFrame(view, view.space.up).toArray(), height)
    .multiplyScalar(fog?.height ? 1 / fog.height : 0);
}
