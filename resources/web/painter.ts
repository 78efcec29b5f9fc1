// Draws a frame: each portal view under a stencil value of its own.
import { Box2, MathUtils, PerspectiveCamera, Vector2, Vector3, WebGLRenderer } from "three";

import type { Level, Place, Space } from "./level";
import { Lighting } from "./lighting";
import { makePlan, type View } from "./plan";
import { fitSurfaces, layers } from "./surfaces";
import { enterView } from "./view_uniforms";
import { Windows } from "./windows";

/** In the eye's metres. */
const nearest = 0.04;

export class Painter {
  private readonly renderer: WebGLRenderer;
  private readonly camera = new PerspectiveCamera();
  private readonly windows: Windows;
  private readonly lightings: Map<Space, Lighting>;
  private readonly seenThrough: Set<Space>;
  private readonly size = new Vector2();

  /** Flat pictures have every surface in exactly its colour. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly level: Level,
    private readonly isFlat: boolean,
  ) {
    this.renderer = new WebGLRenderer({ canvas, stencil: true, antialias: !isFlat });
    this.renderer.autoClear = false;
    this.renderer.shadowMap.enabled = !isFlat;
    this.windows = new Windows(this.renderer, this.camera, isFlat);
    this.seenThrough = fitSurfaces(level.spaces, isFlat);
    this.lightings = new Map(level.spaces.map((space) => [space, new Lighting(space)]));
  }

  /** `fov` is vertical, in degrees. Returns the views that it drew. */
  paint(eye: Place, size: Vector2, fov: number): View[] {
    if (!size.equals(this.size)) this.renderer.setSize(size.x, size.y, false);
    this.size.copy(size);
    this.camera.fov = fov;
    const focal = size.y / 2 / Math.tan(MathUtils.degToRad(fov) / 2);
    const views = makePlan(eye, { size, focal }, this.level.facts.recursion);
    const firstViews = new Map([...views].reverse().map((view) => [view.space, view]));
    for (const [space, view] of firstViews) this.lightings.get(space)?.centreOn(view);

    this.setStencil(0, 0xff);
    this.renderer.clear();
    this.paintView(views[0]);
    return views;
  }

  private paintView(view: View): void {
    this.enter(view);
    this.windows.paintSky(view);
    this.paintLayer(view, layers.opaque);
    for (const sight of view.sights) {
      const inner = sight.view?.stencil ?? view.stencil;
      this.setStencil(view.stencil, inner);
      this.windows.paintPanel(sight);
      if (!sight.view) continue;
      this.paintView(sight.view);
      this.enter(view);
      this.setStencil(inner, view.stencil);
      this.windows.paintVeil(sight);
    }
    this.setStencil(view.stencil, view.stencil);
    if (this.seenThrough.has(view.space)) this.paintLayer(view, layers.transparent);
  }

  private paintLayer(view: View, layer: number): void {
    this.camera.layers.set(layer);
    this.renderer.render(view.space.scene, this.camera);
  }

  /** Draws only where the stencil is `from`, and turns that into `to` by flipping the bits in which they differ. */
  private setStencil(from: number, to: number): void {
    const gl = this.renderer.getContext();
    const { stencil } = this.renderer.state.buffers;
    stencil.setLocked(false);
    stencil.setTest(true);
    stencil.setFunc(gl.EQUAL, from, 0xff);
    stencil.setOp(gl.KEEP, gl.KEEP, gl.INVERT);
    stencil.setMask(from ^ to);
    stencil.setLocked(true); // or each material would switch it off
  }

  /** The camera is narrowed to the view's window, so that three.js leaves out what lies beside it. */
  private enter(view: View): void {
    const { camera, size } = this;
    const box = new Box2(new Vector2(), size.clone());
    if (view.through) box.intersect(view.through.box.clone().expandByScalar(1));
    const low = box.min.floor();
    const { x: width, y: height } = box.max.ceil().sub(low);
    this.renderer.setViewport(low.x, low.y, width, height);

    const scale = view.pose.getMaxScaleOnAxis();
    view.pose.decompose(camera.position, camera.quaternion, new Vector3());
    const { bounds } = view.space;
    camera.near = Math.max(nearest, (view.through?.distance ?? 0) * 0.9) * scale;
    const reach = bounds.distanceToPoint(camera.position) + bounds.getSize(new Vector3()).length();
    camera.far = 2 * (camera.near + reach);
    camera.setViewOffset(size.x, size.y, low.x, size.y - low.y - height, width, height);
    enterView(view, this.isFlat);
    this.setStencil(view.stencil, view.stencil);
  }
}
