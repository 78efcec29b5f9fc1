// One tick of the player's movement: on the ground, with steps and slopes, or in the air.
import { Vector3 } from "three";

import { type CharacterCapsule, isWalkable, type SweepHit } from "./character_capsule";
import type { TravellerTransform } from "./traveller_transform";

export const tick = 1 / 120;
const maxSlides = 6;
/** Fractions of the step height to try. The smaller ones get over a sill under a low lintel. */
const stepUpFractions = [1, 0.4, 0.12];

/** The player during a move. Vectors are in the capsule's local frame and scale. */
export interface MoveState {
  transform: TravellerTransform;
  velocity: Vector3;
  /** Height of the ground contact relative to the centre, so negative. Null in the air. */
  groundOffset: number | null;
  /** Height gained on steps and slopes in this tick. */
  rise: number;
}

function copyOf(state: MoveState): MoveState {
  return { ...state, transform: state.transform.clone(), velocity: state.velocity.clone() };
}

/** Projects the vector onto a surface, or onto the crease of two, so that it points into none of them. */
function clipVelocity(vector: Vector3, normals: Vector3[]): Vector3 {
  const candidates = normals.map((normal) => vector.clone().addScaledVector(normal, -Math.min(0, vector.dot(normal))));
  for (const [index, first] of normals.entries()) {
    for (const second of normals.slice(0, index)) {
      const crease = first.clone().cross(second);
      if (crease.length() > 1e-6) candidates.push(vector.clone().projectOnVector(crease));
    }
  }
  return candidates.find((candidate) => normals.every((normal) => candidate.dot(normal) >= -1e-9)) ?? new Vector3();
}

export class CharacterController {
  private readonly skin: number;

  constructor(
    private readonly capsule: CharacterCapsule,
    private readonly stepHeight: number,
    private readonly up: Vector3,
  ) {
    this.skin = capsule.radius / 150;
  }

  horizontal(vector: Vector3): Vector3 {
    return vector.clone().projectOnPlane(this.up);
  }

  moveOnGround(state: MoveState): void {
    const start = copyOf(state);
    const wanted = state.velocity.length() * tick;
    const distance = this.collideAndSlide(state);
    for (const fraction of distance < wanted * 0.999 ? stepUpFractions : []) {
      const attempt = copyOf(start);
      if (!this.stepUp(attempt, fraction * (this.stepHeight + this.skin), distance + wanted * 1e-3)) continue;
      Object.assign(state, attempt);
      return;
    }
    this.snapToGround(state, Math.max(this.stepHeight, 2 * wanted) + this.skin);
  }

  moveInAir(state: MoveState): void {
    const wanted = state.velocity;
    const surfaces: Vector3[] = [];
    let secondsLeft = tick;
    let landed = false;
    while (surfaces.length < maxSlides) {
      const hit = this.capsule.sweep(state.transform, state.velocity.clone().multiplyScalar(secondsLeft));
      if (!hit) break;
      secondsLeft *= 1 - hit.fraction;
      landed ||= isWalkable(hit.normal, this.up);
      surfaces.push(hit.normal);
      state.velocity = clipVelocity(landed ? this.horizontal(wanted) : wanted, surfaces);
    }
    // Wedged between slopes that are each too steep, the player can still walk and jump.
    const isWedged = surfaces.length > 1 && wanted.dot(this.up) < 0 && state.velocity.dot(this.up) > -1e-3;
    if (landed) this.snapToGround(state, this.stepHeight + this.skin);
    if (isWedged) state.groundOffset ??= -this.capsule.radius;
    if (state.groundOffset !== null) state.velocity = this.horizontal(state.velocity);
    state.rise = 0;
  }

  /** Puts the feet on ground that is at most `depth` below. */
  snapToGround(state: MoveState, depth: number): void {
    const below = state.transform.clone();
    const ground = this.capsule.sweep(below, this.up.clone().multiplyScalar(-depth));
    state.groundOffset = null;
    if (!ground || !this.capsule.canStandOn(below, ground, this.up)) return;
    const drop = depth * ground.fraction;
    // At a ledge, stay on the ground if there is a next step below (stairs); otherwise fall.
    if (!isWalkable(ground.normal, this.up) && drop > this.skin && !this.hasGroundAhead(state)) return;
    state.transform = below;
    state.rise -= drop;
    state.groundOffset = ground.point.dot(this.up);
  }

  private hasGroundAhead(state: MoveState): boolean {
    const ahead = state.transform.clone();
    this.capsule.sweep(ahead, state.velocity.clone().setLength(this.capsule.radius));
    const ground = this.capsule.sweep(ahead, this.up.clone().multiplyScalar(-this.stepHeight - this.skin));
    return ground !== null && this.capsule.canStandOn(ahead, ground, this.up);
  }

  /** Returns the distance moved in the wanted direction. */
  private collideAndSlide(state: MoveState): number {
    const wanted = state.velocity;
    const walls: Vector3[] = [];
    const moved = new Vector3();
    let step = wanted.clone().multiplyScalar(tick);
    let secondsLeft = tick;
    for (let count = 0; count < maxSlides && step.length() > 1e-12; ++count) {
      const hit = this.capsule.sweep(state.transform, step);
      moved.addScaledVector(step, hit?.fraction ?? 1);
      if (!hit) break;
      secondsLeft *= 1 - hit.fraction;
      const isSlope = isWalkable(hit.normal, this.up);
      if (!isSlope) {
        const wall = this.horizontal(hit.normal);
        walls.push((wall.length() > 1e-3 ? wall : wanted.clone().negate()).normalize());
        state.velocity = this.horizontal(clipVelocity(wanted, walls));
      }
      step = state.velocity.clone().multiplyScalar(secondsLeft);
      if (isSlope) step.addScaledVector(this.up, -step.dot(hit.normal) / this.up.dot(hit.normal));
    }
    state.rise += moved.dot(this.up);
    return moved.dot(wanted.clone().normalize());
  }

  private stepUp(state: MoveState, lift: number, minProgress: number): boolean {
    const groundBefore = state.groundOffset ?? 0;
    state.rise = lift * (this.capsule.sweep(state.transform, this.up.clone().multiplyScalar(lift))?.fraction ?? 1);
    const depth = state.rise + this.skin;
    if (this.collideAndSlide(state) <= minProgress) return false;
    const maxOffset = groundBefore - state.rise + this.stepHeight + this.skin;
    const lifted = state.transform.clone();
    const ground = this.capsule.sweep(state.transform, this.up.clone().multiplyScalar(-depth));
    if (!ground || ground.point.dot(this.up) - depth * ground.fraction > maxOffset) return false;
    state.rise -= depth * ground.fraction;
    state.groundOffset = ground.point.dot(this.up);
    if (this.capsule.canStandOn(state.transform, ground, this.up)) return true;
    return this.leadsToWalkableTop(lifted, ground, depth, maxOffset);
  }

  /** Whether a slope too steep to stand on has a walkable top low enough to step onto. */
  private leadsToWalkableTop(lifted: TravellerTransform, slope: SweepHit, depth: number, maxOffset: number): boolean {
    const sampleStep = this.capsule.radius / 6;
    const ahead = this.horizontal(slope.normal).setLength(-sampleStep);
    for (let sample = 0; sample <= Math.min((this.capsule.radius + this.stepHeight) / sampleStep, 40); ++sample) {
      const isStopped = this.capsule.sweep(lifted, ahead) !== null;
      const lowered = lifted.clone();
      const ground = this.capsule.sweep(lowered, this.up.clone().multiplyScalar(-depth));
      if (!ground || ground.point.dot(this.up) - depth * ground.fraction > maxOffset) return false;
      if (this.capsule.canStandOn(lowered, ground, this.up)) return true;
      if (isStopped) return false;
    }
    return false;
  }
}
