import { Quaternion, Vector3 } from "three";

import type { Gate } from "./gate";
import type { Space } from "./level";

const mostCrossings = 16; // in one move
/** Keeps a point on its side of a plane whatever the rounding. */
const nudge = 1e-9;

/** Where a traveller is, how it is turned and how large it is. A copy can be moved on trial. */
export class Whereabouts {
  centre = new Vector3();
  turn = new Quaternion();
  scale = 1;
  crossings = 0;
  /** The gate that it came out of, while it is still partly behind it. */
  leaving: Gate | null = null;
  /** At scale 1. A portal that carries gravity sets it. */
  private ownGravity: Vector3 | null = null;

  constructor(public space: Space) {}

  clone(): Whereabouts {
    return Object.assign(new Whereabouts(this.space), this, { centre: this.centre.clone(), turn: this.turn.clone() });
  }

  /** In its own frame and scale, in which passing a portal changes nothing. */
  get gravity(): Vector3 {
    return this.inward(this.ownGravity ?? this.space.gravity).multiplyScalar(this.scale);
  }

  inward(vector: Vector3): Vector3 {
    return vector.clone().applyQuaternion(this.turn.clone().conjugate()).divideScalar(this.scale);
  }

  outward(vector: Vector3): Vector3 {
    return vector.clone().applyQuaternion(this.turn).multiplyScalar(this.scale);
  }

  isInOpening(gate: Gate): boolean {
    if (gate === this.leaving) return true;
    return gate.opensFor(this.scale) && gate.plane.distanceToPoint(this.centre) >= 0 && gate.covers(this.centre);
  }

  /** Moves by a step in its own frame, through any portals and regardless of walls. */
  travel(step: Vector3): void {
    const left = step.clone();
    for (let count = 0; count < mostCrossings; ++count) {
      const path = this.outward(left);
      let first: Gate | null = null;
      let share = 1;
      for (const gate of this.space.gates) {
        const before = gate.plane.distanceToPoint(this.centre);
        const closing = -gate.plane.normal.dot(path);
        if (before < 0 || before >= closing * share || !gate.opensFor(this.scale)) continue;
        if (!gate.covers(this.centre.clone().addScaledVector(path, before / closing))) continue;
        first = gate;
        share = before / closing;
      }
      this.centre.addScaledVector(path, share);
      if (!first?.exit) return;
      this.cross(first, first.exit);
      left.multiplyScalar(1 - share);
    }
  }

  private cross(gate: Gate, exit: Gate): void {
    const gravity = this.ownGravity ?? this.space.gravity;
    this.ownGravity = gate.facts.carry_gravity ? gravity.clone().applyQuaternion(gate.turn) : null;
    this.space = exit.space;
    this.centre.applyMatrix4(gate.warp);
    this.centre.addScaledVector(exit.plane.normal, nudge - exit.plane.distanceToPoint(this.centre));
    this.turn.premultiply(gate.turn).normalize();
    this.scale *= gate.scale;
    this.leaving = exit;
    ++this.crossings;
  }
}
