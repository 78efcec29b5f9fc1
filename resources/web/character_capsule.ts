import { Box3, Line3, Vector3 } from "three";
import type { ExtendedTriangle } from "three-mesh-bvh";

import type { PlayerSettings } from "./metadata";
import type { TravellerTransform } from "./traveller_transform";

const minWalkableCosine = 0.64; // 50°
const maxCastIterations = 24;
const maxDepenetrations = 8;

export interface SweepHit {
  /** Of the step, completed before the hit. */
  fraction: number;
  /** Toward the capsule. */
  normal: Vector3;
  /** From the capsule's centre. */
  point: Vector3;
}

export function isWalkable(normal: Vector3, up: Vector3): boolean {
  return normal.dot(up) >= minWalkableCosine;
}

/** Conservative advancement. The distance is convex in time, so the Newton steps never overshoot. */
function castCapsule(segment: Line3, radius: number, path: Vector3, triangle: ExtendedTriangle): SweepHit | null {
  const tolerance = radius * 1e-4;
  const moved = segment.clone();
  const point = new Vector3();
  const normal = new Vector3();
  let fraction = 0;
  for (let count = 0; count < maxCastIterations; ++count) {
    const gap = triangle.closestPointToSegment(moved, point, normal) - radius;
    const approach = -normal.sub(point).normalize().dot(path);
    if (approach * (1 - fraction) <= Math.max(gap, 0) + tolerance) return null;
    if (gap <= 0) break;
    const advance = (gap + tolerance / 2) / approach;
    fraction += advance;
    moved.start.addScaledVector(path, advance);
    moved.end.addScaledVector(path, advance);
  }
  return { fraction, normal, point: point.sub(moved.getCenter(new Vector3())) };
}

/** The player's capsule, with its sweeps and depenetration. Steps and hits are in its local frame and scale. */
export class CharacterCapsule {
  readonly radius: number;
  private readonly halfSegment: number;

  constructor(settings: PlayerSettings) {
    this.radius = Math.min(settings.radius, settings.height / 2);
    this.halfSegment = settings.height / 2 - this.radius;
  }

  /** Moves until it hits something. */
  sweep(transform: TravellerTransform, step: Vector3): SweepHit | null {
    const path = transform.fromLocal(step);
    const segment = this.segmentAt(transform);
    const radius = this.radius * transform.scale;
    const bounds = new Box3().setFromPoints([segment.start, segment.end]);
    bounds.union(bounds.clone().translate(path)).expandByScalar(radius);
    const hits = this.closedPortalHits(transform, path);
    forEachTriangle(transform, bounds, (triangle) => {
      const hit = castCapsule(segment, radius, path, triangle);
      if (hit) hits.push(hit);
    });
    // Of two simultaneous hits, prefer the one whose normal opposes the motion more.
    const rank = (hit: SweepHit): number => hit.fraction * path.lengthSq() + radius * 1e-3 * hit.normal.dot(path);
    const first = hits.sort((a, b) => rank(a) - rank(b)).at(0);
    const hit = first && {
      fraction: first.fraction,
      normal: transform.toLocal(first.normal).normalize(),
      point: transform.toLocal(first.point),
    };
    transform.moveCentre(step.clone().multiplyScalar(hit?.fraction ?? 1));
    return hit ?? null;
  }

  /** Whether the hit is on a walkable surface, or on the edge of one. */
  canStandOn(transform: TravellerTransform, hit: SweepHit, up: Vector3): boolean {
    const point = transform.fromLocal(hit.point).add(transform.centre);
    const spaceUp = transform.fromLocal(up).normalize();
    const margin = this.radius * transform.scale * 0.01;
    let walkable = isWalkable(hit.normal, up);
    if (walkable) return true;
    forEachTriangle(transform, new Box3().expandByPoint(point).expandByScalar(margin), (triangle) => {
      walkable ||= isWalkable(triangle.getNormal(new Vector3()), spaceUp) && triangle.distanceToPoint(point) < margin;
    });
    return walkable;
  }

  /** Moves out of whatever it overlaps. */
  depenetrate(transform: TravellerTransform): void {
    const plane = transform.returnSide?.plane;
    if (plane && Math.abs(plane.distanceToPoint(transform.centre)) > this.extentAlong(transform, plane.normal) * 1.02) {
      transform.returnSide = null;
    }
    const point = new Vector3();
    const onSegment = new Vector3();
    for (let count = 0; count < maxDepenetrations; ++count) {
      const segment = this.segmentAt(transform);
      const radius = this.radius * transform.scale;
      const push = new Vector3();
      const bounds = new Box3().setFromPoints([segment.start, segment.end]).expandByScalar(radius);
      forEachTriangle(transform, bounds, (triangle) => {
        const depth = radius - triangle.closestPointToSegment(segment, point, onSegment);
        if (depth > push.length()) push.subVectors(onSegment, point).setLength(depth);
      });
      if (push.length() < radius * 1e-3) return;
      transform.moveCentre(transform.toLocal(push));
    }
  }

  private segmentAt(transform: TravellerTransform): Line3 {
    const half = transform.fromLocal(new Vector3(0, this.halfSegment, 0));
    return new Line3(transform.centre.clone().sub(half), transform.centre.clone().add(half));
  }

  private extentAlong(transform: TravellerTransform, direction: Vector3): number {
    const half = transform.fromLocal(new Vector3(0, this.halfSegment, 0));
    return Math.abs(half.dot(direction)) + this.radius * transform.scale;
  }

  /** A closed portal is a solid panel. The return side stops only the capsule's centre. */
  private closedPortalHits(transform: TravellerTransform, path: Vector3): SweepHit[] {
    return transform.space.sides.flatMap((side) => {
      if (side.isOpenFor(transform.scale) || !(side.exists || side === transform.returnSide)) return [];
      const normal = side.plane.normal;
      const height = side.plane.distanceToPoint(transform.centre);
      const extent = this.extentAlong(transform, normal) * (side === transform.returnSide ? 0.01 : 1);
      const approach = -normal.dot(path);
      const fraction = Math.max(height - extent, 0) / approach;
      if (height < 0 || approach < 1e-12 || fraction >= 1) return [];
      if (!side.projectsInside(transform.centre.clone().addScaledVector(path, fraction))) return [];
      return [{ fraction, normal, point: normal.clone().multiplyScalar(-extent) }];
    });
  }
}

/** Visits the triangles in the box, except those that plug an opening that the traveller is in. */
function forEachTriangle(transform: TravellerTransform, box: Box3, visit: (triangle: ExtendedTriangle) => void): void {
  for (const { plugs, bvh } of transform.space.colliders) {
    if (plugs.some((side) => transform.isInOpening(side))) continue;
    bvh.shapecast({
      intersectsBounds: (bounds) => bounds.intersectsBox(box),
      intersectsTriangle: (triangle) => {
        if (box.intersectsTriangle(triangle)) visit(triangle);
      },
    });
  }
}
