// Renders a frame by traversing its view tree recursively. Each portal view has its own stencil value.
import { Box2, MathUtils, PerspectiveCamera, Vector2, Vector3, WebGLRenderer } from "three";

import type { Level, SpacePose, Space } from "./level";
import { Lighting } from "./lighting";
import { patchMaterials, layers } from "./materials";
import { PortalSurfacePass } from "./portal_surface_pass";
import { buildViewTree, type View } from "./view_tree";
import { setViewUniforms } from "./view_uniforms";

/** In metres at the eye's scale. */
const nearDistance = 0.04;

export class ViewTreeRenderer {
  private readonly renderer: WebGLRenderer;
  private readonly camera = new PerspectiveCamera();
  private readonly portalSurfaces: PortalSurfacePass;
  private readonly lightings: Map<Space, Lighting>;
  private readonly withTransparency: Set<Space>;
  private readonly size = new Vector2();

  /** With `isFlat`, every surface is drawn unlit, in exactly its colour. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly level: Level,
    private readonly isFlat: boolean,
  ) {
    this.renderer = new WebGLRenderer({ canvas, stencil: true, antialias: !isFlat });
    this.renderer.autoClear = false;
    this.renderer.shadowMap.enabled = !isFlat;
    this.portalSurfaces = new PortalSurfacePass(this.renderer, this.camera, isFlat);
    this.withTransparency = patchMaterials(level.spaces, isFlat);
    this.lightings = new Map(level.spaces.map((space) => [space, new Lighting(space)]));
  }

  /** `fov` is vertical, in degrees. Returns the views that it drew. */
  render(eye: SpacePose, size: Vector2, fov: number): View[] {
    if (!size.equals(this.size)) this.renderer.setSize(size.x, size.y, false);
    this.size.copy(size);
    this.camera.fov = fov;
    const focalLength = size.y / 2 / Math.tan(MathUtils.degToRad(fov) / 2);
    const views = buildViewTree(eye, { size, focalLength }, this.level.metadata.recursion);
    const firstViews = new Map([...views].reverse().map((view) => [view.space, view]));
    for (const [space, view] of firstViews) this.lightings.get(space)?.focusOn(view);

    this.setStencil(0, 0xff);
    this.renderer.clear();
    this.drawView(views[0]);
    return views;
  }

  private drawView(view: View): void {
    this.setView(view);
    this.portalSurfaces.drawSky(view);
    this.drawLayer(view, layers.opaque);
    for (const portal of view.portals) {
      const inner = portal.view?.stencil ?? view.stencil;
      this.setStencil(view.stencil, inner);
      this.portalSurfaces.drawPanel(portal);
      if (!portal.view) continue;
      this.drawView(portal.view);
      this.setView(view);
      this.setStencil(inner, view.stencil);
      this.portalSurfaces.drawFogged(portal);
    }
    this.setStencil(view.stencil, view.stencil);
    if (this.withTransparency.has(view.space)) this.drawLayer(view, layers.transparent);
  }

  private drawLayer(view: View, layer: number): void {
    this.camera.layers.set(layer);
    this.renderer.render(view.space.scene, this.camera);
  }

  /** Restricts drawing to stencil value `from`, and replaces it with `to` by inverting the bits that differ. */
  private setStencil(from: number, to: number): void {
    const gl = this.renderer.getContext();
    const { stencil } = this.renderer.state.buffers;
    stencil.setLocked(false);
    stencil.setTest(true);
    stencil.setFunc(gl.EQUAL, from, 0xff);
    stencil.setOp(gl.KEEP, gl.KEEP, gl.INVERT);
    stencil.setMask(from ^ to);
    stencil.setLocked(true); // otherwise each material would disable the stencil test
  }

  /** Narrows the frustum to the view's screen bounds, so that three.js culls everything outside them. */
  private setView(view: View): void {
    const { camera, size } = this;
    const box = new Box2(new Vector2(), size.clone());
    if (view.entry) box.intersect(view.entry.box.clone().expandByScalar(1));
    const min = box.min.floor();
    const { x: width, y: height } = box.max.ceil().sub(min);
    this.renderer.setViewport(min.x, min.y, width, height);

    const scale = view.pose.getMaxScaleOnAxis();
    view.pose.decompose(camera.position, camera.quaternion, new Vector3());
    const { bounds } = view.space;
    camera.near = Math.max(nearDistance, (view.entry?.distance ?? 0) * 0.9) * scale;
    const extent = bounds.distanceToPoint(camera.position) + bounds.getSize(new Vector3()).length();
    camera.far = 2 * (camera.near + extent);
    camera.setViewOffset(size.x, size.y, min.x, size.y - min.y - height, width, height);
    setViewUniforms(view, this.isFlat);
    this.setStencil(view.stencil, view.stencil);
  }
}
