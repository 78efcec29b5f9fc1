import { Euler, MathUtils, Matrix4, Quaternion, Vector2, Vector3 } from "three";

import { Capsule } from "./capsule";
import type { PlayerFacts } from "./facts";
import { Gait, type Stride, tick } from "./gait";
import type { Place } from "./level";
import { Whereabouts } from "./whereabouts";

// The same as in Limen's own play mode.
const secondsToReverse = 0.09;
const airSpeedShare = 0.35;
const secondsToAirSpeed = 0.15;
const fastestFall = 60;
const fallBeforeRestart = 30;
const driftBeforeRestart = 100;
const eyeLagKept = 0.87; // each tick
const righting = { acceleration: 60, fastest: 7, slowest: 0.3, perRadianLeft: 10 };

const ownUp = new Vector3(0, 1, 0);

function toward(from: Vector3, to: Vector3, most: number): Vector3 {
  return to.clone().sub(from).clampLength(0, most).add(from);
}

export class Player {
  /** To the right and forward, each from −1 to 1. */
  readonly walking = new Vector2();
  runs = false;
  wantsJump = false;
  private readonly capsule: Capsule;
  private stride: Stride;
  private gaze = new Euler(0, 0, 0, "YXZ");
  private rightingSpeed = 0;
  private eyeLag = 0;

  constructor(
    private readonly facts: PlayerFacts,
    private readonly spawn: Place,
  ) {
    this.capsule = new Capsule(facts);
    this.stride = this.restart();
  }

  get where(): Whereabouts {
    return this.stride.where;
  }

  get feet(): Vector3 {
    return this.where.outward(new Vector3(0, -this.facts.height / 2, 0)).add(this.where.centre);
  }

  get velocity(): Vector3 {
    return this.where.outward(this.stride.velocity);
  }

  restart(): Stride {
    const where = new Whereabouts(this.spawn.space);
    const view = new Quaternion().setFromRotationMatrix(this.spawn.pose);
    this.gaze.setFromQuaternion(view).z = 0;
    where.turn.copy(view).multiply(new Quaternion().setFromEuler(this.gaze).conjugate());
    // A pitch is a look up or down, unless it is what stands the player up in a space with another "down".
    const tilt = ownUp.clone().applyQuaternion(view).sub(where.outward(ownUp));
    if (tilt.dot(where.space.gravity) < -1e-6) {
      where.turn.copy(view);
      this.gaze.set(0, 0, 0);
    }
    where.centre.setFromMatrixPosition(this.spawn.pose).addScaledVector(where.outward(ownUp), this.facts.height / 2);
    this.stride = { where, velocity: new Vector3(), footing: null, rise: 0 };
    this.eyeLag = 0;
    this.capsule.squeezeOut(where);
    new Gait(this.capsule, this.facts.step_height, this.upright()).land(this.stride, this.capsule.radius / 100);
    return this.stride;
  }

  /** In degrees. */
  look(left: number, up: number): void {
    this.gaze.y += MathUtils.degToRad(left);
    this.gaze.x = MathUtils.clamp(this.gaze.x + MathUtils.degToRad(up), -Math.PI / 2, Math.PI / 2);
  }

  tick(): void {
    const stride = this.stride;
    this.rightItself();
    this.capsule.squeezeOut(stride.where);
    const up = this.upright();
    const gait = new Gait(this.capsule, this.facts.step_height, up);
    stride.rise = 0;
    this.steer(gait, up);
    if (stride.footing === null) {
      const limit = Math.max(fastestFall, stride.velocity.length());
      stride.velocity.addScaledVector(stride.where.gravity, tick).clampLength(0, limit);
      gait.fly(stride);
    } else {
      gait.walk(stride);
    }
    // Under another gravity, what it stood on is no longer the ground.
    if (up.dot(this.upright()) < 0.99) stride.footing = null;
    const headroom = Math.max(0, this.facts.height - this.facts.eye_height) / 2;
    this.eyeLag = MathUtils.clamp((this.eyeLag - stride.rise) * eyeLagKept, -this.facts.step_height, headroom);
    if (this.hasLeftLevel()) this.restart();
  }

  /** So long after the last tick. The eye may be beyond a portal that the centre has not passed. */
  eye(seconds = 0): Place {
    const where = this.where.clone();
    const height = this.facts.eye_height - this.facts.height / 2 + this.eyeLag;
    where.travel(new Vector3(0, height, 0).addScaledVector(this.stride.velocity, seconds));
    const turn = where.turn.multiply(new Quaternion().setFromEuler(this.gaze));
    return {
      space: where.space,
      pose: new Matrix4().compose(where.centre, turn, new Vector3().setScalar(where.scale)),
    };
  }

  private upright(): Vector3 {
    const gravity = this.where.gravity;
    return gravity.length() > 1e-9 ? gravity.normalize().negate() : ownUp;
  }

  private rightItself(): void {
    const up = this.upright();
    const angle = ownUp.angleTo(up);
    const fastest = MathUtils.clamp(angle * righting.perRadianLeft, righting.slowest, righting.fastest);
    this.rightingSpeed = angle < 1e-6 ? 0 : Math.min(this.rightingSpeed + righting.acceleration * tick, fastest);
    if (this.rightingSpeed === 0) return;
    // Upside down, a roll keeps the view on what lies ahead.
    const axis = up.y < -0.9999 ? new Vector3(0, 0, 1).applyAxisAngle(ownUp, this.gaze.y) : ownUp.clone().cross(up);
    const turn = new Quaternion().setFromAxisAngle(axis.normalize(), Math.min(angle, this.rightingSpeed * tick));
    this.where.turn.multiply(turn).normalize();
    this.stride.velocity.applyQuaternion(turn.conjugate());
  }

  private steer(gait: Gait, up: Vector3): void {
    const { stride, facts } = this;
    const heading = new Vector3(this.walking.x, 0, -this.walking.y)
      .clampLength(0, 1)
      .applyAxisAngle(ownUp, this.gaze.y);
    const wish = gait.level(heading).setLength(heading.length());
    const level = gait.level(stride.velocity);
    const airSpeed = airSpeedShare * facts.walk_speed;
    if (stride.footing !== null) {
      const pace = Math.max(this.runs ? facts.run_speed : 0, facts.walk_speed);
      stride.velocity = toward(level, wish.multiplyScalar(pace), ((2 * pace) / secondsToReverse) * tick);
    } else if (heading.length() > 0 && level.length() <= airSpeed * (1 + 1e-9)) {
      stride.velocity
        .add(toward(level, wish.multiplyScalar(airSpeed), (airSpeed / secondsToAirSpeed) * tick))
        .sub(level);
    }
    if (this.wantsJump && stride.footing !== null) {
      const gravity = stride.where.gravity.length();
      stride.velocity.addScaledVector(up, Math.sqrt(2 * gravity * facts.jump_height) + (gravity * tick) / 2);
      stride.footing = null;
    }
    this.wantsJump = false;
  }

  private hasLeftLevel(): boolean {
    const { centre, scale, space, gravity } = this.where;
    const outside = this.where.inward(centre.clone().sub(space.bounds.clampPoint(centre, new Vector3())));
    if (gravity.length() < 1e-9) return space.bounds.distanceToPoint(centre) > driftBeforeRestart * scale;
    return outside.dot(gravity.normalize()) > fallBeforeRestart && this.stride.velocity.dot(gravity) > 0;
  }
}
