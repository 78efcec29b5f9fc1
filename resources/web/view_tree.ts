// Builds the tree of a frame's portal views, as Limen's own renderer does.
import { Box2, MathUtils, type Matrix4, Plane, Vector2, Vector3 } from "three";

import type { SpacePose } from "./level";
import type { RecursionLimits } from "./metadata";
import { edgesOf, type PortalSide } from "./portal_side";

/** The eye is kept this far from a portal's plane, so that floats can still tell which side it is on. */
const eyeClearance = 2e-4;
/** The number of views over which an endless recursion fades. */
const fadedViews = 5;

export interface Viewport {
  size: Vector2;
  /** In pixels. */
  focalLength: number;
}

/** One appearance of a portal, in its parent view. */
export interface VisiblePortal {
  side: PortalSide;
  parent: View;
  /** The clipped outline in the eye's frame and scale, which all views share. */
  vertices: Vector3[];
  /** Screen bounds in pixels, from the lower left. */
  box: Box2;
  pixels: number;
  /** To the nearest vertex, along the view axis. */
  distance: number;
  /** Null if the portal is not opened. */
  view: View | null;
  /** The opacity of the portal's colour over the view. */
  fade: number;
}

/** The root view, or one through a portal. `pose` is the eye's, including its scale. */
export interface View extends SpacePose {
  entry: VisiblePortal | null;
  depth: number;
  stencil: number;
  /** In the eye's frame: the exit's plane (for the root, the eye's), then a plane for each edge of the outline. */
  frustum: Plane[];
  portals: VisiblePortal[];
}

function clipPolygon(vertices: Vector3[], plane: Plane): Vector3[] {
  return edgesOf(vertices).flatMap(([from, to]) => {
    const start = plane.distanceToPoint(from);
    const end = plane.distanceToPoint(to);
    const kept = start >= 0 ? [from] : [];
    return start * end < 0 ? [...kept, from.clone().lerp(to, start / (start - end))] : kept;
  });
}

function sidePlanesOf(vertices: Vector3[]): Plane[] {
  return edgesOf(vertices).flatMap(([from, to]) => {
    const normal = to.clone().normalize().cross(from.clone().normalize());
    return normal.length() > 1e-7 ? [new Plane(normal.normalize(), 0)] : [];
  });
}

function projectPortal(side: PortalSide, parent: View, toEye: Matrix4, viewport: Viewport): VisiblePortal | null {
  if (!side.exists || side.plane.distanceToPoint(new Vector3().setFromMatrixPosition(parent.pose)) < 1e-9) return null;
  const bounds = side.bounds.clone().applyMatrix4(toEye);
  if (parent.frustum.some((plane) => plane.distanceToPoint(bounds.center) < -bounds.radius)) return null;
  const unclipped = side.vertices.map((vertex) => vertex.clone().applyMatrix4(toEye));
  if (unclipped.every((vertex) => parent.frustum[0].distanceToPoint(vertex) < bounds.radius * 1e-6)) return null;
  const vertices = parent.frustum.reduce(clipPolygon, unclipped).filter((vertex) => vertex.z < 0);
  const outline = vertices.map(({ x, y, z }) =>
    new Vector2(x, y).multiplyScalar(viewport.focalLength / -z).addScaledVector(viewport.size, 0.5),
  );
  const pixels = edgesOf(outline).reduce((sum, [from, to]) => sum + from.cross(to) / 2, 0);
  if (!(pixels > 1e-6)) return null;
  const distance = Math.min(...vertices.map((vertex) => -vertex.z));
  return { side, parent, vertices, box: new Box2().setFromPoints(outline), pixels, distance, view: null, fade: 0 };
}

/** The portals that lead to a view, the outermost first. */
function pathTo(view: View): VisiblePortal[] {
  return view.entry ? [...pathTo(view.entry.parent), view.entry] : [];
}

function open(portal: VisiblePortal, exit: PortalSide): View {
  const { side, parent } = portal;
  const used = new Set(pathTo(parent).map((outer) => outer.view?.stencil));
  let stencil = side.metadata.mask_id;
  while (used.has(stencil)) stencil = (stencil % 255) + 1;
  const pose = parent.pose.clone().premultiply(side.warp);
  const frustum = [exit.plane.clone().applyMatrix4(pose.clone().invert()), ...sidePlanesOf(portal.vertices)];
  return { space: exit.space, pose, entry: portal, depth: parent.depth + 1, stencil, frustum, portals: [] };
}

/** Only a portal seen through itself fades by depth or view count. */
function fadeOf(portal: VisiblePortal, limits: RecursionLimits, largestRefused: number): number {
  const path = [...pathTo(portal.parent), portal];
  const recurs = path.some((outer) => outer !== portal && outer.side === portal.side);
  const smallest = Math.max(limits.min_pixels, recurs ? largestRefused : 0);
  const bySize = 1 - MathUtils.smoothstep(portal.pixels, smallest, smallest * 3);
  if (!recurs) return bySize;
  // A fractional depth, from the distance that remains to the first portal, keeps the fade continuous across it.
  const ray = portal.vertices.reduce((sum, vertex) => sum.add(vertex), new Vector3());
  const [first, second] = path.slice(0, 2).map(({ view }) => {
    const plane = view?.frustum[0] ?? new Plane();
    return -plane.constant / plane.normal.dot(ray);
  });
  const depth = path.length - 1 + MathUtils.clamp(first / Math.max(second - first, 1e-12), 0, 1);
  const limit = portal.side.metadata.max_depth;
  const start = Math.max(limit - fadedViews, 1, limit / 2);
  return Math.max(bySize, MathUtils.clamp((depth - start) / (limit - start), 0, 1) ** 2);
}

function nudgeOffPortals({ space, pose }: SpacePose): Matrix4 {
  const eye = new Vector3().setFromMatrixPosition(pose);
  const clearance = eyeClearance * Math.min(1, pose.getMaxScaleOnAxis() * 8);
  for (const side of space.sides) {
    const height = side.plane.distanceToPoint(eye);
    if (!side.exists || height <= -1e-12 || height >= clearance || !side.projectsInside(eye)) continue;
    eye.addScaledVector(side.plane.normal, clearance - height);
  }
  return pose.clone().setPosition(eye);
}

/** Returns the root first, and parents before their children. The largest visible portal opens first. */
export function buildViewTree(eye: SpacePose, viewport: Viewport, limits: RecursionLimits): View[] {
  const { x, y } = viewport.size.clone().divideScalar(2 * viewport.focalLength);
  const corners = [new Vector3(-x, -y, -1), new Vector3(x, -y, -1), new Vector3(x, y, -1), new Vector3(-x, y, -1)];
  const frustum = [new Plane(new Vector3(0, 0, -1), 0), ...sidePlanesOf(corners)];
  const pose = nudgeOffPortals(eye);
  const views: View[] = [{ space: eye.space, pose, entry: null, depth: 0, stencil: 0, frustum, portals: [] }];
  const queue: VisiblePortal[] = [];
  for (const view of views) {
    const toEye = view.pose.clone().invert();
    view.portals = view.space.sides.flatMap((side) => projectPortal(side, view, toEye, viewport) ?? []);
    queue.push(
      ...view.portals.filter(
        ({ side, pixels }) => side.exit && view.depth < side.metadata.max_depth && pixels >= limits.min_pixels,
      ),
    );
    queue.sort((a, b) => b.pixels - a.pixels);
    const next = views.length <= limits.max_views ? queue.shift() : undefined;
    if (next?.side.exit) views.push((next.view = open(next, next.side.exit)));
  }
  for (const { entry } of limits.at_limit === "fade" ? views : []) {
    if (entry) entry.fade = fadeOf(entry, limits, queue.at(0)?.pixels ?? 0);
  }
  return views;
}
