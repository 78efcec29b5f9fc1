import { Color, DirectionalLight, HemisphereLight, PointLight, Sphere, SpotLight, Vector3 } from "three";

import type { Space } from "./level";
import type { View } from "./plan";

/** Of each type, in one view. The count stays the same, so that no shader is compiled again. */
const mostLamps = 12;
/** In the player's metres: how far around it the sun's shadows reach. */
const shadowReach = 36;
const shadowPixels = 2048;

/** The lights of one space. In three.js, π lights a white surface fully. */
export class Lighting {
  private readonly sun: DirectionalLight;
  private readonly lamps: (PointLight | SpotLight)[][];
  private readonly whole: Sphere;
  private shaded = new Sphere();

  constructor(private readonly space: Space) {
    const { sun, ambient } = space.facts;
    this.whole = space.bounds.getBoundingSphere(new Sphere());
    const fromBelow = new Color().setRGB(0.55, 0.52, 0.49).multiply(new Color(ambient.color));
    const around = new HemisphereLight(ambient.color, fromBelow, ambient.intensity * Math.PI);
    around.position.copy(space.up);
    around.updateMatrixWorld();
    this.sun = new DirectionalLight(sun.color, sun.intensity * Math.PI);
    this.sun.castShadow = sun.shadows && sun.intensity > 0;
    this.sun.shadow.autoUpdate = false;
    this.sun.shadow.mapSize.setScalar(shadowPixels);
    const things = space.scene.children;
    this.lamps = [things.filter((one) => one instanceof PointLight), things.filter((one) => one instanceof SpotLight)];
    space.scene.add(around, this.sun);
    for (const light of [around, this.sun, ...this.lamps.flat()]) light.layers.enableAll();
  }

  /** For the first view of the space in a frame, which is the largest. */
  centreOn(view: View): void {
    const focus = view.through?.gate.exit?.bounds.center ?? new Vector3().setFromMatrixPosition(view.pose);
    for (const lamps of this.lamps) {
      const beyondRange = (lamp: PointLight | SpotLight): number => lamp.position.distanceTo(focus) - lamp.distance;
      lamps.sort((a, b) => beyondRange(a) - beyondRange(b));
      for (const [rank, lamp] of lamps.entries()) lamp.visible = rank < mostLamps;
    }
    const reach = shadowReach * view.pose.getMaxScaleOnAxis();
    const wanted = reach < this.whole.radius ? new Sphere(focus.clone(), reach) : this.whole;
    const drift = wanted.center.distanceTo(this.shaded.center) + Math.abs(wanted.radius - this.shaded.radius);
    if (drift > wanted.radius / 4) this.shade(wanted);
  }

  private shade(sphere: Sphere): void {
    const { center, radius } = (this.shaded = sphere);
    const toSun = new Vector3(...this.space.facts.sun.direction);
    const height = Math.max(toSun.dot(this.whole.center.clone().sub(center)) + this.whole.radius, radius);
    this.sun.position.copy(center).addScaledVector(toSun, height);
    this.sun.target.position.copy(center);
    this.sun.updateMatrixWorld();
    this.sun.target.updateMatrixWorld();
    const { shadow } = this.sun;
    const box = { left: -radius, right: radius, bottom: -radius, top: radius, near: 0, far: height + radius };
    Object.assign(shadow.camera, box).updateProjectionMatrix();
    shadow.normalBias = (3 * radius) / shadowPixels;
    shadow.needsUpdate = true;
  }
}
