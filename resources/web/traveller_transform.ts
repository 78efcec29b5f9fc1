import { Quaternion, Vector3 } from "three";

import type { Space } from "./level";
import type { PortalSide } from "./portal_side";

const maxCrossings = 16; // in one move
/** Keeps a point on its side of a plane despite rounding. */
const planeEpsilon = 1e-9;

/** A traveller's space, pose and portal state. Clone it to try a move that may be discarded. */
export class TravellerTransform {
  centre = new Vector3();
  rotation = new Quaternion();
  scale = 1;
  crossings = 0;
  /** The side that it came out of, while it is still partly behind it. */
  returnSide: PortalSide | null = null;
  /** At scale 1. Set by a `carry_gravity` portal. */
  private carriedGravity: Vector3 | null = null;

  constructor(public space: Space) {}

  clone(): TravellerTransform {
    const copies = { centre: this.centre.clone(), rotation: this.rotation.clone() };
    return Object.assign(new TravellerTransform(this.space), this, copies);
  }

  /** In the local frame and scale, which crossing a portal does not change. */
  get gravity(): Vector3 {
    return this.toLocal(this.carriedGravity ?? this.space.gravity).multiplyScalar(this.scale);
  }

  toLocal(vector: Vector3): Vector3 {
    return vector.clone().applyQuaternion(this.rotation.clone().conjugate()).divideScalar(this.scale);
  }

  fromLocal(vector: Vector3): Vector3 {
    return vector.clone().applyQuaternion(this.rotation).multiplyScalar(this.scale);
  }

  isInOpening(side: PortalSide): boolean {
    if (side === this.returnSide) return true;
    const isInFront = side.plane.distanceToPoint(this.centre) >= 0;
    return side.isOpenFor(this.scale) && isInFront && side.projectsInside(this.centre);
  }

  /** Moves by a step in the local frame, through every portal on the way. Ignores colliders. */
  moveCentre(step: Vector3): void {
    const remaining = step.clone();
    for (let count = 0; count < maxCrossings; ++count) {
      const path = this.fromLocal(remaining);
      let first: PortalSide | null = null;
      let fraction = 1;
      for (const side of this.space.sides) {
        const before = side.plane.distanceToPoint(this.centre);
        const approach = -side.plane.normal.dot(path);
        if (before < 0 || before >= approach * fraction || !side.isOpenFor(this.scale)) continue;
        if (!side.projectsInside(this.centre.clone().addScaledVector(path, before / approach))) continue;
        first = side;
        fraction = before / approach;
      }
      this.centre.addScaledVector(path, fraction);
      if (!first?.exit) return;
      this.crossPortal(first, first.exit);
      remaining.multiplyScalar(1 - fraction);
    }
  }

  private crossPortal(side: PortalSide, exit: PortalSide): void {
    const gravity = this.carriedGravity ?? this.space.gravity;
    this.carriedGravity = side.metadata.carry_gravity ? gravity.clone().applyQuaternion(side.rotation) : null;
    this.space = exit.space;
    this.centre.applyMatrix4(side.warp);
    this.centre.addScaledVector(exit.plane.normal, planeEpsilon - exit.plane.distanceToPoint(this.centre));
    this.rotation.premultiply(side.rotation).normalize();
    this.scale *= side.scale;
    this.returnSide = exit;
    ++this.crossings;
  }
}
