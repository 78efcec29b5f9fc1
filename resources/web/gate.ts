import { Matrix4, Plane, Quaternion, Sphere, Vector3 } from "three";

import type { PortalFacts } from "./facts";
import type { Space } from "./level";

const smallestScale = 1 / 64;
const largestScale = 64;

/** One side of a portal, in its space's own coordinates. */
export class Gate {
  /** Anticlockwise, seen from this side. */
  readonly corners: Vector3[];
  /** Positive on this side. */
  readonly plane: Plane;
  readonly bounds: Sphere;
  /** The side of the linked portal that it leads out of. */
  exit: Gate | null = null;
  readonly warp = new Matrix4();
  readonly turn = new Quaternion();
  readonly scale: number;
  private readonly sides: Plane[];

  constructor(
    readonly facts: PortalFacts,
    readonly space: Space,
    pose: Matrix4,
    readonly isBack: boolean,
  ) {
    this.scale = facts.warp_scale ?? 1;
    this.corners = facts.outline.map(([x, y]) => new Vector3(x, y, 0).applyMatrix4(pose));
    if (isBack) this.corners.reverse();
    const normal = new Vector3(0, 0, isBack ? -1 : 1).transformDirection(pose);
    this.plane = new Plane().setFromNormalAndCoplanarPoint(normal, new Vector3().setFromMatrixPosition(pose));
    this.bounds = new Sphere().setFromPoints(this.corners);
    this.sides = sidesOf(this.corners).map(([from, to]) =>
      new Plane().setFromNormalAndCoplanarPoint(normal.clone().cross(to.clone().sub(from)).normalize(), from),
    );
  }

  /** The back of a one-sided portal is neither seen nor felt. */
  get exists(): boolean {
    return !this.isBack || this.facts.two_sided;
  }

  link(exit: Gate, warp: Matrix4): void {
    this.exit = exit;
    this.warp.copy(warp);
    this.turn.setFromRotationMatrix(new Matrix4().extractRotation(warp));
  }

  /** Whether a point lies square in front of the opening, or behind it. */
  covers(point: Vector3): boolean {
    return this.sides.every((side) => side.distanceToPoint(point) >= 0);
  }

  opensFor(scale: number): boolean {
    const after = scale * this.scale;
    const leadsOn = this.exists && this.exit !== null && this.facts.passable;
    return leadsOn && after > smallestScale * 0.999 && after < largestScale * 1.001;
  }
}

/** Each corner of a polygon, with the next. */
export function sidesOf<Corner>(corners: Corner[]): [Corner, Corner][] {
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
}
