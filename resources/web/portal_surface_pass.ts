// Draws skies, and the outlines of portals: as stencil masks, coloured panels and fog.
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

import type { PortalSide } from "./portal_side";
import type { VisiblePortal, View } from "./view_tree";
import { toCameraFrame, srgbOf, viewGlsl, viewUniforms } from "./view_uniforms";

/** A portal within this many metres of a surface is drawn in front of it. */
const flushDepth = 1.1e-3;

// CLOSE is for an outline that the near plane would clip: its depth is computed per fragment instead.
const outlineVertex = `
uniform float depthScale; // the fraction of its distance at which its depth is written
centroid varying vec3 point;
void main() {
  point = (modelViewMatrix * vec4(position, 1.0)).xyz;
  gl_Position = projectionMatrix * vec4(point, 1.0);
#ifdef CLOSE
  gl_Position.z = 0.0;
#else
  gl_Position.z += projectionMatrix[3].z * (1.0 / depthScale - 1.0);
#endif
}`;

const outlineFragment = `${viewGlsl}
uniform mat4 projectionMatrix;
uniform vec4 portalColor;
uniform float depthScale;
centroid varying vec3 point;
void main() {
#ifdef CLOSE
  float depth = 0.5 - 0.5 * (projectionMatrix[2][2] + projectionMatrix[3][2] / (point.z * depthScale));
  gl_FragDepth = clamp(depth - 0.75 * fwidth(depth) - 2e-7, 0.0, 1.0);
#endif
  gl_FragColor = mix(vec4(viewFog.rgb, 1.0), vec4(portalColor.rgb, 1.0) * portalColor.a, transmittance(point));
#ifndef FADE
  if (isBeforeExit(point)) discard;
#endif
}`;

const skyVertex = `
varying vec3 ray;
void main() {
  ray = vec3((position.xy + projectionMatrix[2].xy) / vec2(projectionMatrix[0][0], projectionMatrix[1][1]), -1.0);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}`;

const skyFragment = `${viewGlsl}
uniform vec3 sky, up, sun, sunColor;
varying vec3 ray;
void main() {
#ifdef FLAT
  gl_FragColor = vec4(sky, 1.0);
#else
  vec3 direction = normalize(ray);
  float brightness = max(max(sky.r, sky.g), max(sky.b, 0.01));
  vec3 haze = vec3(1.04, 1.03, 1.0) * min(brightness * 1.05 + 0.02, 0.96);
  float height = dot(direction, up);
  vec3 far = height > 0.0 ? sky * mix(vec3(1.0), sky / brightness, 0.55) * 0.97 : mix(sky, haze, 0.55) * 0.66;
  vec3 color = mix(far, mix(sky, haze, 0.7), pow(max(1.0 - abs(height), 0.0), height > 0.0 ? 4.0 : 9.0));
  float fromSun = 1.0 - dot(direction, sun);
  float glow = 0.55 / (1.0 + 90.0 * fromSun) + clamp((0.0005 - fromSun) * 6000.0, 0.0, 1.0);
  color += min(sunColor * sqrt(brightness) * glow, 1.0) * (1.0 - color);
  gl_FragColor = vec4(mix(viewFog.rgb, color, transmittance(direction * 1e9)), 1.0);
#endif
}`;

export class PortalSurfacePass {
  private readonly uniforms = {
    ...viewUniforms,
    portalColor: { value: new Vector4() },
    depthScale: { value: 1 },
    sky: { value: new Vector3() },
    up: { value: new Vector3() },
    sun: { value: new Vector3() },
    sunColor: { value: new Vector3() },
  };
  private readonly outlines = new Map<PortalSide, BufferGeometry>();
  private readonly screenQuad = new PlaneGeometry(2, 2);
  private readonly mesh = new Mesh<BufferGeometry, ShaderMaterial>();
  /** Two variants each: without and with CLOSE. */
  private readonly panels: ShaderMaterial[];
  private readonly fades: ShaderMaterial[];
  private readonly sky: ShaderMaterial;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly camera: PerspectiveCamera,
    private readonly isFlat: boolean,
  ) {
    const common = { uniforms: this.uniforms, side: DoubleSide, forceSinglePass: true };
    const outline = { ...common, vertexShader: outlineVertex, fragmentShader: outlineFragment };
    const offset = { polygonOffset: true, polygonOffsetFactor: -0.1, polygonOffsetUnits: -2 };
    const fade = { depthFunc: AlwaysDepth, blending: CustomBlending, blendSrc: OneFactor };
    this.panels = [false, true].map((CLOSE) => new ShaderMaterial({ ...outline, ...offset, defines: { CLOSE } }));
    this.fades = [false, true].map(
      (CLOSE) => new ShaderMaterial({ ...outline, ...offset, ...fade, defines: { CLOSE, FADE: true } }),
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

  /** Fills the whole view, and resets its depth to the far plane. */
  drawSky(view: View): void {
    const { sky, sun } = view.space.metadata;
    this.uniforms.sky.value = srgbOf(sky);
    this.uniforms.up.value = toCameraFrame(view, view.space.up);
    this.uniforms.sun.value = toCameraFrame(view, new Vector3(...sun.direction));
    this.uniforms.sunColor.value = srgbOf(sun.color).multiplyScalar(sun.intensity ** (1 / 2.2));
    this.draw(this.screenQuad, this.sky);
  }

  /** Draws the outline in the portal's colour, with the depth test. */
  drawPanel(portal: VisiblePortal): void {
    this.drawOutline(portal, this.panels, 1);
  }

  /** Blends the fade and the parent's fog over a finished view, and writes the portal's depth. */
  drawFogged(portal: VisiblePortal): void {
    this.drawOutline(portal, this.fades, this.isFlat ? 0 : portal.fade);
  }

  private drawOutline({ side, parent, distance }: VisiblePortal, materials: ShaderMaterial[], opacity: number): void {
    const fan = side.vertices.slice(2).flatMap((_, index) => [0, index + 1, index + 2]);
    const outline = this.outlines.get(side) ?? new BufferGeometry().setFromPoints(side.vertices).setIndex(fan);
    this.outlines.set(side, outline);
    const height = side.plane.distanceToPoint(new Vector3().setFromMatrixPosition(parent.pose));
    const depthScale = (this.uniforms.depthScale.value = Math.max(1 - flushDepth / height, 1e-3));
    this.uniforms.portalColor.value.set(...srgbOf(side.metadata.color).toArray(), opacity);
    const isClose = distance * parent.pose.getMaxScaleOnAxis() * depthScale < 1.05 * this.camera.near;
    this.draw(outline, materials[Number(isClose)]);
  }

  private draw(geometry: BufferGeometry, material: ShaderMaterial): void {
    Object.assign(this.mesh, { geometry, material });
    this.renderer.render(this.mesh, this.camera);
  }
}
