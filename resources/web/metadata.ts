// The extras of Limen's glTF that the player reads. docs/importers.md describes them all.
export type Triple = [number, number, number];

export interface RecursionLimits {
  max_depth: number;
  max_views: number;
  min_pixels: number;
  at_limit: "color" | "fade";
}

export interface PlayerSettings {
  height: number;
  radius: number;
  eye_height: number;
  walk_speed: number;
  run_speed: number;
  step_height: number;
  jump_height: number;
}

export interface LevelMetadata {
  recursion: RecursionLimits;
  player: PlayerSettings;
}

export interface SpaceMetadata {
  id: string;
  sky: string;
  gravity: Triple;
  sun: { color: string; intensity: number; direction: Triple; shadows: boolean };
  ambient: { color: string; intensity: number };
  fog?: { color: string; distance: number; height: number; base?: number };
}

export interface PortalMetadata {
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

/** The extras of a collider's parent: a static `solid` node or a rigid body. */
export interface SolidMetadata {
  shape?: string;
  plugs?: string[];
  back_plugs?: string[];
}

export type ShapeMetadata =
  | { type: "box"; box: { size: Triple } }
  | { type: "sphere"; sphere: { radius: number } }
  | { type: "convex"; convex: { mesh: number } }
  | { type: "trimesh"; trimesh: { mesh: number } };
