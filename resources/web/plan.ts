// Decides which portal views a frame has, as Limen's own renderer does.
import { Box2, MathUtils, type Matrix4, Plane, Vector2, Vector3 } from "three";

import type { Budget } from "./facts";
import { type Gate, sidesOf } from "./gate";
import type { Place } from "./level";

/** The eye is kept this far from a portal's plane, so that floats can still tell which side it is on. */
const standOff = 2e-4;
/** The number of views over which an endless row fades. */
const fadedViews = 5;

export interface Screen {
  size: Vector2;
  /** The pixels that a metre covers a metre ahead. */
  focal: number;
}

/** A portal in sight. */
export interface Sight {
  gate: Gate;
  parent: View;
  /** Its clipped outline, in the eye's frame and scale. They are the same in every view. */
  corners: Vector3[];
  /** In pixels, from the lower left. */
  box: Box2;
  pixels: number;
  /** Of its nearest part, along the eye's axis. */
  distance: number;
  /** Null where it stays closed. */
  view: View | null;
  /** How much of the portal's colour covers it. */
  fade: number;
}

/** Its pose is the eye's, scale included. */
export interface View extends Place {
  through: Sight | null;
  depth: number;
  stencil: number;
  /** In the eye's frame: what is beyond the exit, or ahead of the eye; then the window's sides. */
  frustum: Plane[];
  sights: Sight[];
}

function clipped(corners: Vector3[], plane: Plane): Vector3[] {
  return sidesOf(corners).flatMap(([from, to]) => {
    const start = plane.distanceToPoint(from);
    const end = plane.distanceToPoint(to);
    const kept = start >= 0 ? [from] : [];
    return start * end < 0 ? [...kept, from.clone().lerp(to, start / (start - end))] : kept;
  });
}

function planesThrough(corners: Vector3[]): Plane[] {
  return sidesOf(corners).flatMap(([from, to]) => {
    const normal = to.clone().normalize().cross(from.clone().normalize());
    return normal.length() > 1e-7 ? [new Plane(normal.normalize(), 0)] : [];
  });
}

function sightOf(gate: Gate, parent: View, toEye: Matrix4, screen: Screen): Sight | null {
  if (!gate.exists || gate.plane.distanceToPoint(new Vector3().setFromMatrixPosition(parent.pose)) < 1e-9) return null;
  const bounds = gate.bounds.clone().applyMatrix4(toEye);
  if (parent.frustum.some((plane) => plane.distanceToPoint(bounds.center) < -bounds.radius)) return null;
  const whole = gate.corners.map((corner) => corner.clone().applyMatrix4(toEye));
  if (whole.every((corner) => parent.frustum[0].distanceToPoint(corner) < bounds.radius * 1e-6)) return null;
  const corners = parent.frustum.reduce(clipped, whole).filter((corner) => corner.z < 0);
  const window = corners.map(({ x, y, z }) =>
    new Vector2(x, y).multiplyScalar(screen.focal / -z).addScaledVector(screen.size, 0.5),
  );
  const pixels = sidesOf(window).reduce((sum, [from, to]) => sum + from.cross(to) / 2, 0);
  if (!(pixels > 1e-6)) return null;
  const distance = Math.min(...corners.map((corner) => -corner.z));
  return { gate, parent, corners, box: new Box2().setFromPoints(window), pixels, distance, view: null, fade: 0 };
}

/** The sights that lead to a view, the outermost first. */
function wayTo(view: View): Sight[] {
  return view.through ? [...wayTo(view.through.parent), view.through] : [];
}

function open(sight: Sight, exit: Gate): View {
  const { gate, parent } = sight;
  const held = new Set(wayTo(parent).map((outer) => outer.view?.stencil));
  let stencil = gate.facts.mask_id;
  while (held.has(stencil)) stencil = (stencil % 255) + 1;
  const pose = parent.pose.clone().premultiply(gate.warp);
  const frustum = [exit.plane.clone().applyMatrix4(pose.clone().invert()), ...planesThrough(sight.corners)];
  return { space: exit.space, pose, through: sight, depth: parent.depth + 1, stencil, frustum, sights: [] };
}

/** Only a portal seen through itself fades by depth or number. */
function fadeOf(sight: Sight, budget: Budget, largestRefused: number): number {
  const way = [...wayTo(sight.parent), sight];
  const recurs = way.some((outer) => outer !== sight && outer.gate === sight.gate);
  const smallest = Math.max(budget.min_pixels, recurs ? largestRefused : 0);
  const bySize = 1 - MathUtils.smoothstep(sight.pixels, smallest, smallest * 3);
  if (!recurs) return bySize;
  // Counting only the part of the way that is left to the first portal makes the fade run on as one passes it.
  const line = sight.corners.reduce((sum, corner) => sum.add(corner), new Vector3());
  const [first, second] = way.slice(0, 2).map(({ view }) => {
    const plane = view?.frustum[0] ?? new Plane();
    return -plane.constant / plane.normal.dot(line);
  });
  const depth = way.length - 1 + MathUtils.clamp(first / Math.max(second - first, 1e-12), 0, 1);
  const limit = sight.gate.facts.max_depth;
  const start = Math.max(limit - fadedViews, 1, limit / 2);
  return Math.max(bySize, MathUtils.clamp((depth - start) / (limit - start), 0, 1) ** 2);
}

function clearOfPortals({ space, pose }: Place): Matrix4 {
  const eye = new Vector3().setFromMatrixPosition(pose);
  const least = standOff * Math.min(1, pose.getMaxScaleOnAxis() * 8);
  for (const gate of space.gates) {
    const height = gate.plane.distanceToPoint(eye);
    if (!gate.exists || height <= -1e-12 || height >= least || !gate.covers(eye)) continue;
    eye.addScaledVector(gate.plane.normal, least - height);
  }
  return pose.clone().setPosition(eye);
}

/** The eye's own view first, and parents before their children. The largest portal in sight opens first. */
export function makePlan(eye: Place, screen: Screen, budget: Budget): View[] {
  const { x, y } = screen.size.clone().divideScalar(2 * screen.focal);
  const edges = [new Vector3(-x, -y, -1), new Vector3(x, -y, -1), new Vector3(x, y, -1), new Vector3(-x, y, -1)];
  const frustum = [new Plane(new Vector3(0, 0, -1), 0), ...planesThrough(edges)];
  const pose = clearOfPortals(eye);
  const views: View[] = [{ space: eye.space, pose, through: null, depth: 0, stencil: 0, frustum, sights: [] }];
  const waiting: Sight[] = [];
  for (const view of views) {
    const toEye = view.pose.clone().invert();
    view.sights = view.space.gates.flatMap((gate) => sightOf(gate, view, toEye, screen) ?? []);
    waiting.push(
      ...view.sights.filter(
        ({ gate, pixels }) => gate.exit && view.depth < gate.facts.max_depth && pixels >= budget.min_pixels,
      ),
    );
    waiting.sort((a, b) => b.pixels - a.pixels);
    const next = views.length <= budget.max_views ? waiting.shift() : undefined;
    if (next?.gate.exit) views.push((next.view = open(next, next.gate.exit)));
  }
  for (const { through } of budget.at_limit === "fade" ? views : []) {
    if (through) through.fade = fadeOf(through, budget, waiting.at(0)?.pixels ?? 0);
  }
  return views;
}
