import { Matrix4, Plane, Quaternion, Sphere, Vector3 } from "three";

import type { Space } from "./level";
import type { PortalMetadata } from "./metadata";

const minScale = 1 / 64;
const maxScale = 64;

/** One side of a portal, in its space's own coordinates. */
export class PortalSide {
  /** Anticlockwise, seen from this side. */
  readonly vertices: Vector3[];
  /** Positive on this side. */
  readonly plane: Plane;
  readonly bounds: Sphere;
  /** The side of the linked portal that travellers come out of. */
  exit: PortalSide | null = null;
  readonly warp = new Matrix4();
  readonly rotation = new Quaternion();
  readonly scale: number;
  private readonly edgePlanes: Plane[];

  constructor(
    readonly metadata: PortalMetadata,
    readonly space: Space,
    pose: Matrix4,
    readonly isBack: boolean,
  ) {
    this.scale = metadata.warp_scale ?? 1;
    this.vertices = metadata.outline.map(([x, y]) => new Vector3(x, y, 0).applyMatrix4(pose));
    if (isBack) this.vertices.reverse();
    const normal = new Vector3(0, 0, isBack ? -1 : 1).transformDirection(pose);
    this.plane = new Plane().setFromNormalAndCoplanarPoint(normal, new Vector3().setFromMatrixPosition(pose));
    this.bounds = new Sphere().setFromPoints(this.vertices);
    this.edgePlanes = edgesOf(this.vertices).map(([from, to]) =>
      new Plane().setFromNormalAndCoplanarPoint(normal.clone().cross(to.clone().sub(from)).normalize(), from),
    );
  }

  /** False for the back of a one-sided portal, which is neither drawn nor collided with. */
  get exists(): boolean {
    return !this.isBack || this.metadata.two_sided;
  }

  link(exit: PortalSide, warp: Matrix4): void {
    this.exit = exit;
    this.warp.copy(warp);
    this.rotation.setFromRotationMatrix(new Matrix4().extractRotation(warp));
  }

  /** Whether the point's projection onto the plane lies inside the outline. */
  projectsInside(point: Vector3): boolean {
    return this.edgePlanes.every((edge) => edge.distanceToPoint(point) >= 0);
  }

  isOpenFor(scale: number): boolean {
    const after = scale * this.scale;
    const isPassable = this.exists && this.exit !== null && this.metadata.passable;
    return isPassable && after > minScale * 0.999 && after < maxScale * 1.001;
  }
}

/** A polygon's edges, as pairs of consecutive vertices. */
export function edgesOf<Vertex>(vertices: Vertex[]): [Vertex, Vertex][] {
  return vertices.map((vertex, index) => [vertex, vertices[(index + 1) % vertices.length]]);
}
