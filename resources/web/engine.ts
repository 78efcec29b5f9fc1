// The WebAssembly module: Limen's own engine and renderer. app/web/requests.cpp answers these requests.

export type Triple = [number, number, number];
export type Quality = "low" | "medium" | "high";

/** A step of a script, as docs/physics.md describes it. */
export interface Step {
  walk?: [number, number];
  seconds?: number;
  turn?: number;
  look?: number;
  jump?: boolean;
  run?: boolean;
  crouch?: boolean;
  grab?: boolean;
  throw?: boolean;
  fire?: "blue" | "orange";
}

export interface Features {
  hasGun: boolean;
  hasButtons: boolean;
  hasBodies: boolean;
}

export interface FrameRequest {
  size: [number, number];
  /** Vertical, in degrees. */
  fov: number;
  quality: Quality;
  isFlat: boolean;
}

export interface Eye {
  space: string;
  position: Triple;
  rotation: Triple;
}

export interface HudState {
  crosshair: "plain" | "usable" | "unusable" | "holding";
  prompt: string;
  showsKey: boolean;
  isHolding: boolean;
  notices: string[];
  ending?: { time: string; text: string };
}

/** Each request's argument and reply. A state is the JSON text that `limen play` prints. */
interface Requests {
  features: [null, Features];
  startRenderer: [null, { isSoftware: boolean }];
  stopRenderer: [null, null];
  /** Replies with the number of shaders left. */
  compileNextShader: [FrameRequest, number];
  /** `primary` and `secondary` are the mouse buttons. */
  advance: [{ step: Step; primary: boolean; secondary: boolean }, null];
  draw: [FrameRequest, HudState];
  restart: [null, null];
  renderStill: [FrameRequest & { time: number; eye?: Eye }, { views: number; deepest: number }];
  play: [Step[], string];
  walk: [string, string];
  state: [null, string];
}

interface EngineModule {
  HEAPU8: Uint8Array;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  UTF8ToString(address: number): string;
  stringToNewUTF8(text: string): number;
  _malloc(size: number): number;
  _free(address: number): void;
  _limenLoad(address: number, size: number): void;
  _limenRequest(name: number, request: number): number;
}

/** Defined by Emscripten's loader, which comes before this script in the page. */
declare function createEngineModule(options: object): Promise<EngineModule>;

export class Engine {
  private constructor(private readonly module: EngineModule) {}

  static async create(wasmBinary: Uint8Array, gl: WebGL2RenderingContext): Promise<Engine> {
    const module = await createEngineModule({ wasmBinary, printErr: console.warn });
    module.GL.makeContextCurrent(module.GL.registerContext(gl, { majorVersion: 2, enableExtensionsByDefault: false }));
    return new Engine(module);
  }

  load(level: Uint8Array): void {
    const address = this.module._malloc(level.length);
    const outOfMemory = "This level needs more memory than the browser allows.";
    if (!address) throw new Error(outOfMemory);
    this.module.HEAPU8.set(level, address);
    try {
      this.module._limenLoad(address, level.length);
    } catch (cause) {
      throw new Error(outOfMemory, { cause });
    }
    this.module._free(address);
  }

  /** Throws if the engine refuses the request. */
  request<Name extends keyof Requests>(name: Name, argument: Requests[Name][0]): Requests[Name][1] {
    const [nameText, argumentText] = [name, JSON.stringify(argument ?? null)].map((text) =>
      this.module.stringToNewUTF8(text),
    );
    const text = this.module.UTF8ToString(this.module._limenRequest(nameText, argumentText));
    this.module._free(nameText);
    this.module._free(argumentText);
    const { reply, error } = JSON.parse(text) as { reply: Requests[Name][1]; error?: string };
    if (error !== undefined) throw new Error(error);
    return reply;
  }
}
