// One tick of the player's motion: walking with steps and slopes, or flying.
import { Vector3 } from "three";

import { type Bump, type Capsule, isWalkable } from "./capsule";
import type { Whereabouts } from "./whereabouts";

export const tick = 1 / 120;
const mostSlides = 6;
/** Shares of the step height. The lower ones get over a sill under a low lintel. */
const lifts = [1, 0.4, 0.12];

/** The player in mid-move. Vectors are in its own frame and scale. */
export interface Stride {
  where: Whereabouts;
  velocity: Vector3;
  /** How far above the centre it touches the ground, so a negative number; null in the air. */
  footing: number | null;
  /** By steps and slopes, in this tick. */
  rise: number;
}

function copyOf(stride: Stride): Stride {
  return { ...stride, where: stride.where.clone(), velocity: stride.velocity.clone() };
}

/** The nearest vector that runs into none of the surfaces. */
function along(vector: Vector3, normals: Vector3[]): Vector3 {
  const options = normals.map((normal) => vector.clone().addScaledVector(normal, -Math.min(0, vector.dot(normal))));
  for (const [index, first] of normals.entries()) {
    for (const second of normals.slice(0, index)) {
      const crease = first.clone().cross(second);
      if (crease.length() > 1e-6) options.push(vector.clone().projectOnVector(crease));
    }
  }
  return options.find((option) => normals.every((normal) => option.dot(normal) >= -1e-9)) ?? new Vector3();
}

export class Gait {
  private readonly skin: number;

  constructor(
    private readonly capsule: Capsule,
    private readonly stepHeight: number,
    private readonly up: Vector3,
  ) {
    this.skin = capsule.radius / 150;
  }

  level(vector: Vector3): Vector3 {
    return vector.clone().projectOnPlane(this.up);
  }

  walk(stride: Stride): void {
    const start = copyOf(stride);
    const wanted = stride.velocity.length() * tick;
    const distance = this.slide(stride);
    for (const share of distance < wanted * 0.999 ? lifts : []) {
      const stepping = copyOf(start);
      if (!this.climb(stepping, share * (this.stepHeight + this.skin), distance + wanted * 1e-3)) continue;
      Object.assign(stride, stepping);
      return;
    }
    this.land(stride, Math.max(this.stepHeight, 2 * wanted) + this.skin);
  }

  fly(stride: Stride): void {
    const wanted = stride.velocity;
    const surfaces: Vector3[] = [];
    let seconds = tick;
    let landed = false;
    while (surfaces.length < mostSlides) {
      const bump = this.capsule.glide(stride.where, stride.velocity.clone().multiplyScalar(seconds));
      if (!bump) break;
      seconds *= 1 - bump.share;
      landed ||= isWalkable(bump.normal, this.up);
      surfaces.push(bump.normal);
      stride.velocity = along(landed ? this.level(wanted) : wanted, surfaces);
    }
    // Wedged between slopes that are each too steep, it can still walk and jump.
    const isWedged = surfaces.length > 1 && wanted.dot(this.up) < 0 && stride.velocity.dot(this.up) > -1e-3;
    if (landed) this.land(stride, this.stepHeight + this.skin);
    if (isWedged) stride.footing ??= -this.capsule.radius;
    if (stride.footing !== null) stride.velocity = this.level(stride.velocity);
    stride.rise = 0;
  }

  /** Puts the feet on ground that is at most `depth` below. */
  land(stride: Stride, depth: number): void {
    const below = stride.where.clone();
    const ground = this.capsule.glide(below, this.up.clone().multiplyScalar(-depth));
    stride.footing = null;
    if (!ground || !this.capsule.canStandOn(below, ground, this.up)) return;
    const drop = depth * ground.share;
    // Rolling off a ledge is following the stairs down where there is a next step, and falling where there is none.
    if (!isWalkable(ground.normal, this.up) && drop > this.skin && !this.hasGroundAhead(stride)) return;
    stride.where = below;
    stride.rise -= drop;
    stride.footing = ground.point.dot(this.up);
  }

  private hasGroundAhead(stride: Stride): boolean {
    const probe = stride.where.clone();
    this.capsule.glide(probe, stride.velocity.clone().setLength(this.capsule.radius));
    const ground = this.capsule.glide(probe, this.up.clone().multiplyScalar(-this.stepHeight - this.skin));
    return ground !== null && this.capsule.canStandOn(probe, ground, this.up);
  }

  /** Returns the distance made good. */
  private slide(stride: Stride): number {
    const wanted = stride.velocity;
    const walls: Vector3[] = [];
    const made = new Vector3();
    let step = wanted.clone().multiplyScalar(tick);
    let seconds = tick;
    for (let count = 0; count < mostSlides && step.length() > 1e-12; ++count) {
      const bump = this.capsule.glide(stride.where, step);
      made.addScaledVector(step, bump?.share ?? 1);
      if (!bump) break;
      seconds *= 1 - bump.share;
      const isSlope = isWalkable(bump.normal, this.up);
      if (!isSlope) {
        const wall = this.level(bump.normal);
        walls.push((wall.length() > 1e-3 ? wall : wanted.clone().negate()).normalize());
        stride.velocity = this.level(along(wanted, walls));
      }
      step = stride.velocity.clone().multiplyScalar(seconds);
      if (isSlope) step.addScaledVector(this.up, -step.dot(bump.normal) / this.up.dot(bump.normal));
    }
    stride.rise += made.dot(this.up);
    return made.dot(wanted.clone().normalize());
  }

  private climb(stride: Stride, lift: number, distanceToBeat: number): boolean {
    const groundBefore = stride.footing ?? 0;
    stride.rise = lift * (this.capsule.glide(stride.where, this.up.clone().multiplyScalar(lift))?.share ?? 1);
    const depth = stride.rise + this.skin;
    if (this.slide(stride) <= distanceToBeat) return false;
    const highestFooting = groundBefore - stride.rise + this.stepHeight + this.skin;
    const lifted = stride.where.clone();
    const ground = this.capsule.glide(stride.where, this.up.clone().multiplyScalar(-depth));
    if (!ground || ground.point.dot(this.up) - depth * ground.share > highestFooting) return false;
    stride.rise -= depth * ground.share;
    stride.footing = ground.point.dot(this.up);
    return (
      this.capsule.canStandOn(stride.where, ground, this.up) ||
      this.leadsToFoothold(lifted, ground, depth, highestFooting)
    );
  }

  /** Whether a flank too steep to stand on ends in a foothold that is low enough to step onto. */
  private leadsToFoothold(lifted: Whereabouts, flank: Bump, depth: number, highestFooting: number): boolean {
    const probeStep = this.capsule.radius / 6;
    const ahead = this.level(flank.normal).setLength(-probeStep);
    for (let probe = 0; probe <= Math.min((this.capsule.radius + this.stepHeight) / probeStep, 40); ++probe) {
      const isStopped = this.capsule.glide(lifted, ahead) !== null;
      const lowered = lifted.clone();
      const ground = this.capsule.glide(lowered, this.up.clone().multiplyScalar(-depth));
      if (!ground || ground.point.dot(this.up) - depth * ground.share > highestFooting) return false;
      if (this.capsule.canStandOn(lowered, ground, this.up)) return true;
      if (isStopped) return false;
    }
    return false;
  }
}
