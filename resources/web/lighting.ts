import { Color, DirectionalLight, HemisphereLight, PointLight, Sphere, SpotLight, Vector3 } from "three";

import type { Space } from "./level";
import type { View } from "./view_tree";

/** Per light type and view. The count is constant, so that no shader is recompiled. */
const maxLights = 12;
/** The radius around the viewer that has sun shadows, in metres at the player's scale. */
const shadowDistance = 36;
const shadowMapSize = 2048;

/** The lights of one space. In three.js, an intensity of π lights a white surface fully. */
export class Lighting {
  private readonly sun: DirectionalLight;
  private readonly lights: (PointLight | SpotLight)[][];
  private readonly spaceBounds: Sphere;
  private shadowArea = new Sphere();

  constructor(private readonly space: Space) {
    const { sun, ambient } = space.metadata;
    this.spaceBounds = space.bounds.getBoundingSphere(new Sphere());
    const groundColor = new Color().setRGB(0.55, 0.52, 0.49).multiply(new Color(ambient.color));
    const hemisphere = new HemisphereLight(ambient.color, groundColor, ambient.intensity * Math.PI);
    hemisphere.position.copy(space.up);
    hemisphere.updateMatrixWorld();
    this.sun = new DirectionalLight(sun.color, sun.intensity * Math.PI);
    this.sun.castShadow = sun.shadows && sun.intensity > 0;
    this.sun.shadow.autoUpdate = false;
    this.sun.shadow.mapSize.setScalar(shadowMapSize);
    const nodes = space.scene.children;
    this.lights = [nodes.filter((n) => n instanceof PointLight), nodes.filter((n) => n instanceof SpotLight)];
    space.scene.add(hemisphere, this.sun);
    for (const light of [hemisphere, this.sun, ...this.lights.flat()]) light.layers.enableAll();
  }

  /** Selects the nearest lights and places the shadow map. Pass the frame's largest view of the space. */
  focusOn(view: View): void {
    const focus = view.entry?.side.exit?.bounds.center ?? new Vector3().setFromMatrixPosition(view.pose);
    for (const lights of this.lights) {
      const beyondRange = (light: PointLight | SpotLight): number => light.position.distanceTo(focus) - light.distance;
      lights.sort((a, b) => beyondRange(a) - beyondRange(b));
      for (const [rank, light] of lights.entries()) light.visible = rank < maxLights;
    }
    const range = shadowDistance * view.pose.getMaxScaleOnAxis();
    const wanted = range < this.spaceBounds.radius ? new Sphere(focus.clone(), range) : this.spaceBounds;
    const drift = wanted.center.distanceTo(this.shadowArea.center) + Math.abs(wanted.radius - this.shadowArea.radius);
    if (drift > wanted.radius / 4) this.fitShadowMap(wanted);
  }

  private fitShadowMap(sphere: Sphere): void {
    const { center, radius } = (this.shadowArea = sphere);
    const toSun = new Vector3(...this.space.metadata.sun.direction);
    const height = Math.max(toSun.dot(this.spaceBounds.center.clone().sub(center)) + this.spaceBounds.radius, radius);
    this.sun.position.copy(center).addScaledVector(toSun, height);
    this.sun.target.position.copy(center);
    this.sun.updateMatrixWorld();
    this.sun.target.updateMatrixWorld();
    const { shadow } = this.sun;
    const box = { left: -radius, right: radius, bottom: -radius, top: radius, near: 0, far: height + radius };
    Object.assign(shadow.camera, box).updateProjectionMatrix();
    shadow.normalBias = (3 * radius) / shadowMapSize;
    shadow.needsUpdate = true;
  }
}
