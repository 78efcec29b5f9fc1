// The extras of Limen's glTF, as far as the player reads them. docs/importers.md describes them all.
export type Triple = [number, number, number];

export interface Budget {
  max_depth: number;
  max_views: number;
  min_pixels: number;
  at_limit: "color" | "fade";
}

export interface PlayerFacts {
  height: number;
  radius: number;
  eye_height: number;
  walk_speed: number;
  run_speed: number;
  step_height: number;
  jump_height: number;
}

export interface LevelFacts {
  recursion: Budget;
  player: PlayerFacts;
}

export interface SpaceFacts {
  id: string;
  sky: string;
  gravity: Triple;
  sun: { color: string; intensity: number; direction: Triple; shadows: boolean };
  ambient: { color: string; intensity: number };
  fog?: { color: string; distance: number; height: number; base?: number };
}

export interface PortalFacts {
  id: string;
  link: string;
  outline: [number, number][];
  two_sided: boolean;
  passable: boolean;
  color: string;
  carry_gravity: boolean;
  mask_id: number;
  max_depth: number;
  warp?: number[];
  warp_scale?: number;
}

/** Of a static piece, or of a rigid body. */
export interface SolidFacts {
  shape?: string;
  plugs?: string[];
  back_plugs?: string[];
}

export type ShapeFacts =
  | { type: "box"; box: { size: Triple } }
  | { type: "sphere"; sphere: { radius: number } }
  | { type: "convex"; convex: { mesh: number } }
  | { type: "trimesh"; trimesh: { mesh: number } };
