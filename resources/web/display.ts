// The canvas and its WebGL context: what size and quality to draw at, and starting the renderer again after a loss.
import { yieldToBrowser } from "./dom";
import { DynamicResolution } from "./dynamic_resolution";
import type { Engine, FrameRequest, HudState, Quality } from "./engine";
import type { Settings } from "./settings";

/** Denser screens gain little from more pixels. */
const maxPixelRatio = 2;
const maxSide = 4096;
const maxVerticalFov = 120;

export const isFlat = new URLSearchParams(location.search).get("view") === "flat";

export function createContext(canvas: HTMLCanvasElement): WebGL2RenderingContext {
  // The renderer has its own render targets, and only copies the finished frame to the canvas.
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false, powerPreference: "high-performance" });
  if (!gl) throw new Error("This game needs WebGL 2, which this browser does not have or has switched off.");
  // Otherwise the browser never restores it.
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
  });
  return gl;
}

export class Display {
  readonly resolution = new DynamicResolution();
  private automaticQuality: Quality = "medium";

  constructor(
    private readonly engine: Engine,
    private readonly gl: WebGL2RenderingContext,
    private readonly canvas: HTMLCanvasElement,
    private readonly settings: Settings,
  ) {}

  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  /** Creates the renderer and compiles the level's shaders. If the context is lost meanwhile, it starts over. */
  async start(onProgress: (fraction: number) => void): Promise<void> {
    for (;;) {
      if (this.isLost) {
        this.engine.request("stopRenderer", null);
        await new Promise((resolve) => {
          this.canvas.addEventListener("webglcontextrestored", resolve, { once: true });
        });
      }
      try {
        await this.compileShaders(onProgress);
      } catch (error) {
        if (!this.isLost) throw error;
      }
      if (!this.isLost) return;
    }
  }

  /** A frame behind a menu stands still, so it gets the full resolution. */
  draw(isMoving: boolean): HudState {
    const request = this.frameRequest(isMoving ? this.resolution.scale : 1);
    this.resize(request.size);
    return this.engine.request("draw", request);
  }

  resize([width, height]: [number, number]): void {
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
  }

  private async compileShaders(onProgress: (fraction: number) => void): Promise<void> {
    const { isSoftware } = this.engine.request("startRenderer", null);
    const isPhone = matchMedia("(pointer: coarse)").matches;
    this.automaticQuality = isSoftware ? "low" : isPhone ? "medium" : "high";
    for (let done = 1, left = 1; left > 0 && !this.isLost; ++done) {
      left = this.engine.request("compileNextShader", this.frameRequest(1));
      onProgress(done / (done + left));
      await yieldToBrowser();
    }
  }

  private frameRequest(scale: number): FrameRequest {
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(side, 1));
    const ratio = Math.min(devicePixelRatio, maxPixelRatio, maxSide / Math.max(width, height)) * scale;
    const halfTangent = Math.tan((this.settings.fov * Math.PI) / 360) * Math.max(height / width, 1);
    return {
      size: [Math.ceil(width * ratio), Math.ceil(height * ratio)],
      fov: Math.min((Math.atan(halfTangent) * 360) / Math.PI, maxVerticalFov),
      quality: this.settings.quality === "automatic" ? this.automaticQuality : this.settings.quality,
      isFlat,
    };
  }
}
