// Draws what is not the level's own geometry: skies, and the outlines of portals.
import {
  AlwaysDepth,
  BufferGeometry,
  CustomBlending,
  DoubleSide,
  Mesh,
  OneFactor,
  type PerspectiveCamera,
  PlaneGeometry,
  ShaderMaterial,
  Vector3,
  Vector4,
  type WebGLRenderer,
} from "three";

import type { Gate } from "./gate";
import type { Sight, View } from "./plan";
import { seenFrom, srgbOf, viewGlsl, viewUniforms } from "./view_uniforms";

/** A portal within this many metres of a surface is in front of it. */
const flush = 1.1e-3;

// Where the near plane would cut an outline, it is CLOSE, and its depth is worked out for each pixel instead.
const outlineVertex = `
uniform float nearer; // the share of its distance at which it is drawn
centroid varying vec3 point;
void main() {
  point = (modelViewMatrix * vec4(position, 1.0)).xyz;
  gl_Position = projectionMatrix * vec4(point, 1.0);
#ifdef CLOSE
  gl_Position.z = 0.0;
#else
  gl_Position.z += projectionMatrix[3].z * (1.0 / nearer - 1.0);
#endif
}`;

const outlineFragment = `${viewGlsl}
uniform mat4 projectionMatrix;
uniform vec4 paint;
uniform float nearer;
centroid varying vec3 point;
void main() {
#ifdef CLOSE
  float depth = 0.5 - 0.5 * (projectionMatrix[2][2] + projectionMatrix[3][2] / (point.z * nearer));
  gl_FragDepth = clamp(depth - 0.75 * fwidth(depth) - 2e-7, 0.0, 1.0);
#endif
  gl_FragColor = mix(vec4(viewFog.rgb, 1.0), vec4(paint.rgb, 1.0) * paint.a, clearness(point));
#ifndef VEIL
  if (isBeforeExit(point)) discard;
#endif
}`;

const skyVertex = `
varying vec3 sight;
void main() {
  sight = vec3((position.xy + projectionMatrix[2].xy) / vec2(projectionMatrix[0][0], projectionMatrix[1][1]), -1.0);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}`;

const skyFragment = `${viewGlsl}
uniform vec3 sky, up, sun, sunColor;
varying vec3 sight;
void main() {
#ifdef FLAT
  gl_FragColor = vec4(sky, 1.0);
#else
  vec3 direction = normalize(sight);
  float brightness = max(max(sky.r, sky.g), max(sky.b, 0.01));
  vec3 haze = vec3(1.04, 1.03, 1.0) * min(brightness * 1.05 + 0.02, 0.96);
  float height = dot(direction, up);
  vec3 far = height > 0.0 ? sky * mix(vec3(1.0), sky / brightness, 0.55) * 0.97 : mix(sky, haze, 0.55) * 0.66;
  vec3 color = mix(far, mix(sky, haze, 0.7), pow(max(1.0 - abs(height), 0.0), height > 0.0 ? 4.0 : 9.0));
  float fromSun = 1.0 - dot(direction, sun);
  float glow = 0.55 / (1.0 + 90.0 * fromSun) + clamp((0.0005 - fromSun) * 6000.0, 0.0, 1.0);
  color += min(sunColor * sqrt(brightness) * glow, 1.0) * (1.0 - color);
  gl_FragColor = vec4(mix(viewFog.rgb, color, clearness(direction * 1e9)), 1.0);
#endif
}`;

export class Windows {
  private readonly uniforms = {
    ...viewUniforms,
    paint: { value: new Vector4() },
    nearer: { value: 1 },
    sky: { value: new Vector3() },
    up: { value: new Vector3() },
    sun: { value: new Vector3() },
    sunColor: { value: new Vector3() },
  };
  private readonly outlines = new Map<Gate, BufferGeometry>();
  private readonly screen = new PlaneGeometry(2, 2);
  private readonly mesh = new Mesh<BufferGeometry, ShaderMaterial>();
  /** Each for an outline that is far, and for one that is close. */
  private readonly panels: ShaderMaterial[];
  private readonly veils: ShaderMaterial[];
  private readonly sky: ShaderMaterial;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly camera: PerspectiveCamera,
    private readonly isFlat: boolean,
  ) {
    const common = { uniforms: this.uniforms, side: DoubleSide, forceSinglePass: true };
    const outline = { ...common, vertexShader: outlineVertex, fragmentShader: outlineFragment };
    const offset = { polygonOffset: true, polygonOffsetFactor: -0.1, polygonOffsetUnits: -2 };
    const veil = { depthFunc: AlwaysDepth, blending: CustomBlending, blendSrc: OneFactor };
    this.panels = [false, true].map((CLOSE) => new ShaderMaterial({ ...outline, ...offset, defines: { CLOSE } }));
    this.veils = [false, true].map(
      (CLOSE) => new ShaderMaterial({ ...outline, ...offset, ...veil, defines: { CLOSE, VEIL: true } }),
    );
    this.sky = new ShaderMaterial({
      ...common,
      vertexShader: skyVertex,
      fragmentShader: skyFragment,
      defines: { FLAT: isFlat },
      depthFunc: AlwaysDepth,
    });
    this.mesh.frustumCulled = false;
    this.mesh.layers.enableAll();
  }

  /** Over all of the view, with its depth put back to the farthest. */
  paintSky(view: View): void {
    const { sky, sun } = view.space.facts;
    this.uniforms.sky.value = srgbOf(sky);
    this.uniforms.up.value = seenFrom(view, view.space.up);
    this.uniforms.sun.value = seenFrom(view, new Vector3(...sun.direction));
    this.uniforms.sunColor.value = srgbOf(sun.color).multiplyScalar(sun.intensity ** (1 / 2.2));
    this.draw(this.screen, this.sky);
  }

  /** In its colour, where nothing hides it. */
  paintPanel(sight: Sight): void {
    this.drawOutline(sight, this.panels, 1);
  }

  /** Lays its fade and the nearer fog over a finished view, and gives it the depth of its portal. */
  paintVeil(sight: Sight): void {
    this.drawOutline(sight, this.veils, this.isFlat ? 0 : sight.fade);
  }

  private drawOutline({ gate, parent, distance }: Sight, materials: ShaderMaterial[], cover: number): void {
    const fan = gate.corners.slice(2).flatMap((_, index) => [0, index + 1, index + 2]);
    const outline = this.outlines.get(gate) ?? new BufferGeometry().setFromPoints(gate.corners).setIndex(fan);
    this.outlines.set(gate, outline);
    const height = gate.plane.distanceToPoint(new Vector3().setFromMatrixPosition(parent.pose));
    this.uniforms.nearer.value = Math.max(1 - flush / height, 1e-3);
    this.uniforms.paint.value.set(...srgbOf(gate.facts.color).toArray(), cover);
    const isClose = distance * parent.pose.getMaxScaleOnAxis() * this.uniforms.nearer.value < 1.05 * this.camera.near;
    this.draw(outline, materials[Number(isClose)]);
  }

  private draw(geometry: BufferGeometry, material: ShaderMaterial): void {
    Object.assign(this.mesh, { geometry, material });
    this.renderer.render(this.mesh, this.camera);
  }
}
