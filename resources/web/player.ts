import { Euler, MathUtils, Matrix4, Quaternion, Vector2, Vector3 } from "three";

import { CharacterCapsule } from "./character_capsule";
import { CharacterController, type MoveState, tick } from "./character_controller";
import type { SpacePose } from "./level";
import type { PlayerSettings } from "./metadata";
import { TravellerTransform } from "./traveller_transform";

// The same as in Limen's own play mode.
const secondsToReverse = 0.09;
const airSpeedFraction = 0.35;
const secondsToAirSpeed = 0.15;
const maxFallSpeed = 60;
const fallBeforeRestart = 30;
const driftBeforeRestart = 100;
const eyeLagDecay = 0.87; // factor per tick
const align = { acceleration: 60, maxSpeed: 7, minSpeed: 0.3, gain: 10 };

const localUp = new Vector3(0, 1, 0);

function moveToward(from: Vector3, to: Vector3, maxDistance: number): Vector3 {
  return to.clone().sub(from).clampLength(0, maxDistance).add(from);
}

export class Player {
  /** Right and forward, each from −1 to 1. */
  readonly moveInput = new Vector2();
  runs = false;
  wantsJump = false;
  private readonly capsule: CharacterCapsule;
  private state: MoveState;
  private lookAngles = new Euler(0, 0, 0, "YXZ");
  private alignSpeed = 0;
  private eyeLag = 0;

  constructor(
    private readonly settings: PlayerSettings,
    private readonly spawn: SpacePose,
  ) {
    this.capsule = new CharacterCapsule(settings);
    this.state = this.restart();
  }

  get transform(): TravellerTransform {
    return this.state.transform;
  }

  get feet(): Vector3 {
    return this.transform.fromLocal(new Vector3(0, -this.settings.height / 2, 0)).add(this.transform.centre);
  }

  get velocity(): Vector3 {
    return this.transform.fromLocal(this.state.velocity);
  }

  restart(): MoveState {
    const transform = new TravellerTransform(this.spawn.space);
    const view = new Quaternion().setFromRotationMatrix(this.spawn.pose);
    this.lookAngles.setFromQuaternion(view).z = 0;
    transform.rotation.copy(view).multiply(new Quaternion().setFromEuler(this.lookAngles).conjugate());
    // Pitch tilts the view only, unless tilting the capsule stands it more upright under this space's gravity.
    const tilt = localUp.clone().applyQuaternion(view).sub(transform.fromLocal(localUp));
    if (tilt.dot(transform.space.gravity) < -1e-6) {
      transform.rotation.copy(view);
      this.lookAngles.set(0, 0, 0);
    }
    transform.centre.setFromMatrixPosition(this.spawn.pose);
    transform.centre.addScaledVector(transform.fromLocal(localUp), this.settings.height / 2);
    this.state = { transform, velocity: new Vector3(), groundOffset: null, rise: 0 };
    this.eyeLag = 0;
    this.capsule.depenetrate(transform);
    const controller = new CharacterController(this.capsule, this.settings.step_height, this.gravityUp());
    controller.snapToGround(this.state, this.capsule.radius / 100);
    return this.state;
  }

  /** In degrees. */
  look(left: number, up: number): void {
    this.lookAngles.y += MathUtils.degToRad(left);
    this.lookAngles.x = MathUtils.clamp(this.lookAngles.x + MathUtils.degToRad(up), -Math.PI / 2, Math.PI / 2);
  }

  tick(): void {
    const state = this.state;
    this.alignWithGravity();
    this.capsule.depenetrate(state.transform);
    const up = this.gravityUp();
    const controller = new CharacterController(this.capsule, this.settings.step_height, up);
    state.rise = 0;
    this.applyInput(controller, up);
    if (state.groundOffset === null) {
      const limit = Math.max(maxFallSpeed, state.velocity.length());
      state.velocity.addScaledVector(state.transform.gravity, tick).clampLength(0, limit);
      controller.moveInAir(state);
    } else {
      controller.moveOnGround(state);
    }
    // Under another gravity, what it stood on is no longer the ground.
    if (up.dot(this.gravityUp()) < 0.99) state.groundOffset = null;
    const headroom = Math.max(0, this.settings.height - this.settings.eye_height) / 2;
    this.eyeLag = MathUtils.clamp((this.eyeLag - state.rise) * eyeLagDecay, -this.settings.step_height, headroom);
    if (this.isOutOfBounds()) this.restart();
  }

  /** Extrapolated `seconds` past the last tick. The eye may be beyond a portal that the centre has not crossed. */
  eye(seconds = 0): SpacePose {
    const transform = this.transform.clone();
    const height = this.settings.eye_height - this.settings.height / 2 + this.eyeLag;
    transform.moveCentre(new Vector3(0, height, 0).addScaledVector(this.state.velocity, seconds));
    const rotation = transform.rotation.multiply(new Quaternion().setFromEuler(this.lookAngles));
    const pose = new Matrix4().compose(transform.centre, rotation, new Vector3().setScalar(transform.scale));
    return { space: transform.space, pose };
  }

  private gravityUp(): Vector3 {
    const gravity = this.transform.gravity;
    return gravity.length() > 1e-9 ? gravity.normalize().negate() : localUp;
  }

  private alignWithGravity(): void {
    const up = this.gravityUp();
    const angle = localUp.angleTo(up);
    const maxSpeed = MathUtils.clamp(angle * align.gain, align.minSpeed, align.maxSpeed);
    this.alignSpeed = angle < 1e-6 ? 0 : Math.min(this.alignSpeed + align.acceleration * tick, maxSpeed);
    if (this.alignSpeed === 0) return;
    // Upside down, a roll keeps the view on what lies ahead.
    const axis =
      up.y < -0.9999 ? new Vector3(0, 0, 1).applyAxisAngle(localUp, this.lookAngles.y) : localUp.clone().cross(up);
    const rotation = new Quaternion().setFromAxisAngle(axis.normalize(), Math.min(angle, this.alignSpeed * tick));
    this.transform.rotation.multiply(rotation).normalize();
    this.state.velocity.applyQuaternion(rotation.conjugate());
  }

  private applyInput(controller: CharacterController, up: Vector3): void {
    const { state, settings } = this;
    const heading = new Vector3(this.moveInput.x, 0, -this.moveInput.y).clampLength(0, 1);
    heading.applyAxisAngle(localUp, this.lookAngles.y);
    const wish = controller.horizontal(heading).setLength(heading.length());
    const horizontal = controller.horizontal(state.velocity);
    const airSpeed = airSpeedFraction * settings.walk_speed;
    if (state.groundOffset !== null) {
      const speed = Math.max(this.runs ? settings.run_speed : 0, settings.walk_speed);
      state.velocity = moveToward(horizontal, wish.multiplyScalar(speed), ((2 * speed) / secondsToReverse) * tick);
    } else if (heading.length() > 0 && horizontal.length() <= airSpeed * (1 + 1e-9)) {
      const steered = moveToward(horizontal, wish.multiplyScalar(airSpeed), (airSpeed / secondsToAirSpeed) * tick);
      state.velocity.add(steered).sub(horizontal);
    }
    if (this.wantsJump && state.groundOffset !== null) {
      const gravity = state.transform.gravity.length();
      state.velocity.addScaledVector(up, Math.sqrt(2 * gravity * settings.jump_height) + (gravity * tick) / 2);
      state.groundOffset = null;
    }
    this.wantsJump = false;
  }

  private isOutOfBounds(): boolean {
    const { centre, scale, space, gravity } = this.transform;
    const outside = this.transform.toLocal(centre.clone().sub(space.bounds.clampPoint(centre, new Vector3())));
    if (gravity.length() < 1e-9) return space.bounds.distanceToPoint(centre) > driftBeforeRestart * scale;
    return outside.dot(gravity.normalize()) > fallBeforeRestart && this.state.velocity.dot(gravity) > 0;
  }
}
