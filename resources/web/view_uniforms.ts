// What every shader knows of the view that is being drawn: where it begins, and its fog.
import { Color, LinearSRGBColorSpace, Vector3, Vector4 } from "three";

import type { View } from "./plan";

/** As it is written in the level, for what is painted after lighting. */
export function srgbOf(color: string): Vector3 {
  return new Vector3().setFromColor(new Color().setStyle(color, LinearSRGBColorSpace));
}

/** Planes are in the camera's frame, in the metres of the view's space. */
export const viewUniforms = {
  viewStart: { value: new Vector4() },
  viewFog: { value: new Vector4() },
  viewFogRise: { value: new Vector4() },
};

export const viewGlsl = `
uniform vec4 viewStart;   // positive beyond the exit
uniform vec4 viewFog;     // its colour and density
uniform vec4 viewFogRise; // height over its base, in heights over which it thins to 1/e

// The slack keeps a multisampled sill whole.
bool isBeforeExit(vec3 point) {
  float beyond = dot(viewStart, vec4(point, 1.0));
  return beyond < -0.5 * fwidth(beyond);
}

// The share of a point's light that reaches the exit, or the eye.
float clearness(vec3 point) {
  vec3 sight = normalize(point);
  float start = viewStart.w == 0.0 ? 0.0 : -viewStart.w / max(dot(viewStart.xyz, sight), 1e-9);
  float span = max(length(point) - start, 0.0);
  float climb = dot(viewFogRise.xyz, sight) * span;
  float steep = max(abs(climb), 1e-3);
  float densest = exp(-max(dot(viewFogRise, vec4(sight * start, 1.0)) + min(climb, 0.0), -30.0));
  return exp(-viewFog.a * densest * (span / steep) * (1.0 - exp(-steep)));
}
`;

/** From the view's space to the camera's frame. */
export function seenFrom(view: View, direction: Vector3): Vector3 {
  return direction.clone().transformDirection(view.pose.clone().invert());
}

export function enterView(view: View, isFlat: boolean): void {
  const { normal, constant } = view.frustum[0];
  viewUniforms.viewStart.value.set(...normal.toArray(), constant * view.pose.getMaxScaleOnAxis());
  const fog = isFlat ? undefined : view.space.facts.fog;
  viewUniforms.viewFog.value.set(...srgbOf(fog?.color ?? "#000").toArray(), fog ? Math.log(20) / fog.distance : 0);
  const height = new Vector3().setFromMatrixPosition(view.pose).dot(view.space.up) - (fog?.base ?? 0);
  viewUniforms.viewFogRise.value
    .set(...seenFrom(view, view.space.up).toArray(), height)
    .multiplyScalar(fog?.height ? 1 / fog.height : 0);
}
