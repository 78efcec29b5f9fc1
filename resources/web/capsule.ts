import { Box3, Line3, Vector3 } from "three";
import type { ExtendedTriangle } from "three-mesh-bvh";

import type { PlayerFacts } from "./facts";
import type { Whereabouts } from "./whereabouts";

const steepestSlopeCosine = 0.64; // 50°
const mostApproaches = 24;
const mostSqueezes = 8;

/** What stopped a move. */
export interface Bump {
  /** Of the step that was made. */
  share: number;
  /** Toward the capsule. */
  normal: Vector3;
  /** From the capsule's centre. */
  point: Vector3;
}

export function isWalkable(normal: Vector3, up: Vector3): boolean {
  return normal.dot(up) >= steepestSlopeCosine;
}

/** The first touch of a moving segment, `radius` thick. Their distance is convex in time, so Newton's steps never overshoot. */
function sweep(core: Line3, radius: number, path: Vector3, triangle: ExtendedTriangle): Bump | null {
  const slack = radius * 1e-4;
  const moved = core.clone();
  const point = new Vector3();
  const normal = new Vector3();
  let share = 0;
  for (let count = 0; count < mostApproaches; ++count) {
    const gap = triangle.closestPointToSegment(moved, point, normal) - radius;
    const closing = -normal.sub(point).normalize().dot(path);
    if (closing * (1 - share) <= Math.max(gap, 0) + slack) return null;
    if (gap <= 0) break;
    const advance = (gap + slack / 2) / closing;
    share += advance;
    moved.start.addScaledVector(path, advance);
    moved.end.addScaledVector(path, advance);
  }
  return { share, normal, point: point.sub(moved.getCenter(new Vector3())) };
}

/** The player's shape, and the moves that it can make. Steps and bumps are in its own frame and scale. */
export class Capsule {
  readonly radius: number;
  private readonly halfCore: number;

  constructor(facts: PlayerFacts) {
    this.radius = Math.min(facts.radius, facts.height / 2);
    this.halfCore = facts.height / 2 - this.radius;
  }

  /** Moves until something is in the way. */
  glide(where: Whereabouts, step: Vector3): Bump | null {
    const path = where.outward(step);
    const core = this.coreAt(where);
    const radius = this.radius * where.scale;
    const reach = new Box3().setFromPoints([core.start, core.end]);
    reach.union(reach.clone().translate(path)).expandByScalar(radius);
    const bumps = this.closedGates(where, path);
    forEachTriangle(where, reach, (triangle) => {
      const bump = sweep(core, radius, path, triangle);
      if (bump) bumps.push(bump);
    });
    // Of two that are met at once, the one that stands more squarely in the way counts.
    const rank = (bump: Bump): number => bump.share * path.lengthSq() + radius * 1e-3 * bump.normal.dot(path);
    const first = bumps.sort((a, b) => rank(a) - rank(b)).at(0);
    const bump = first && {
      share: first.share,
      normal: where.inward(first.normal).normalize(),
      point: where.inward(first.point),
    };
    where.travel(step.clone().multiplyScalar(bump?.share ?? 1));
    return bump ?? null;
  }

  /** Whether what it has come down on is gentle, or is the edge of something that is. */
  canStandOn(where: Whereabouts, bump: Bump, up: Vector3): boolean {
    const point = where.outward(bump.point).add(where.centre);
    const upward = where.outward(up).normalize();
    const margin = this.radius * where.scale * 0.01;
    let can = isWalkable(bump.normal, up);
    if (can) return true;
    forEachTriangle(where, new Box3().expandByPoint(point).expandByScalar(margin), (triangle) => {
      can ||= isWalkable(triangle.getNormal(new Vector3()), upward) && triangle.distanceToPoint(point) < margin;
    });
    return can;
  }

  /** Moves out of whatever it overlaps. */
  squeezeOut(where: Whereabouts): void {
    const leaving = where.leaving?.plane;
    if (leaving && Math.abs(leaving.distanceToPoint(where.centre)) > this.reachAlong(where, leaving.normal) * 1.02) {
      where.leaving = null;
    }
    const point = new Vector3();
    const onCore = new Vector3();
    for (let count = 0; count < mostSqueezes; ++count) {
      const core = this.coreAt(where);
      const radius = this.radius * where.scale;
      const push = new Vector3();
      forEachTriangle(where, new Box3().setFromPoints([core.start, core.end]).expandByScalar(radius), (triangle) => {
        const depth = radius - triangle.closestPointToSegment(core, point, onCore);
        if (depth > push.length()) push.subVectors(onCore, point).setLength(depth);
      });
      if (push.length() < radius * 1e-3) return;
      where.travel(where.inward(push));
    }
  }

  private coreAt(where: Whereabouts): Line3 {
    const half = where.outward(new Vector3(0, this.halfCore, 0));
    return new Line3(where.centre.clone().sub(half), where.centre.clone().add(half));
  }

  private reachAlong(where: Whereabouts, direction: Vector3): number {
    return Math.abs(where.outward(new Vector3(0, this.halfCore, 0)).dot(direction)) + this.radius * where.scale;
  }

  /** A portal that does not open is a panel. The one that it is leaving stops only its centre. */
  private closedGates(where: Whereabouts, path: Vector3): Bump[] {
    return where.space.gates.flatMap((gate) => {
      if (gate.opensFor(where.scale) || !(gate.exists || gate === where.leaving)) return [];
      const normal = gate.plane.normal;
      const height = gate.plane.distanceToPoint(where.centre);
      const reach = this.reachAlong(where, normal) * (gate === where.leaving ? 0.01 : 1);
      const closing = -normal.dot(path);
      const share = Math.max(height - reach, 0) / closing;
      if (height < 0 || closing < 1e-12 || share >= 1) return [];
      if (!gate.covers(where.centre.clone().addScaledVector(path, share))) return [];
      return [{ share, normal, point: normal.clone().multiplyScalar(-reach) }];
    });
  }
}

/** Of the solids that a traveller there feels. */
function forEachTriangle(where: Whereabouts, box: Box3, visit: (triangle: ExtendedTriangle) => void): void {
  for (const { plugs, triangles } of where.space.solids) {
    if (plugs.some((gate) => where.isInOpening(gate))) continue;
    triangles.shapecast({
      intersectsBounds: (bounds) => bounds.intersectsBox(box),
      intersectsTriangle: (triangle) => {
        if (box.intersectsTriangle(triangle)) visit(triangle);
      },
    });
  }
}
