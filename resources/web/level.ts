// Loads Limen's glTF. Each space becomes a separate scene, moved back to its own origin.
import { Box3, Matrix4, type Object3D, Scene, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { type ColliderGroup, collidersOf, readShapes } from "./colliders";
import type { LevelMetadata, PortalMetadata, SpaceMetadata } from "./metadata";
import { PortalSide } from "./portal_side";

export interface Space {
  metadata: SpaceMetadata;
  scene: Scene;
  bounds: Box3;
  gravity: Vector3;
  up: Vector3;
  sides: PortalSide[];
  colliders: ColliderGroup[];
}

export interface SpacePose {
  space: Space;
  pose: Matrix4;
}

export interface Level {
  metadata: LevelMetadata;
  spaces: Space[];
  spawn: SpacePose;
}

function childrenOfKind(node: Object3D, kind: string): Object3D[] {
  return node.children.filter((child) => child.userData.kind === kind);
}

function spaceOf(node: Object3D): Space {
  const metadata = node.userData as SpaceMetadata;
  const scene = new Scene();
  node.remove(...childrenOfKind(node, "sun"));
  for (const child of [...node.children]) scene.add(child);
  scene.updateMatrixWorld();
  scene.matrixWorldAutoUpdate = false;
  const gravity = new Vector3(...metadata.gravity);
  const up = gravity.lengthSq() > 0 ? gravity.clone().normalize().negate() : new Vector3(0, 1, 0);
  const bounds = new Box3().setFromObject(scene);
  const space: Space = { metadata, scene, bounds, gravity, up, sides: [], colliders: [] };
  for (const portal of childrenOfKind(scene, "portal")) {
    for (const isBack of [false, true]) {
      space.sides.push(new PortalSide(portal.userData as PortalMetadata, space, portal.matrixWorld, isBack));
    }
  }
  for (const vertex of space.sides.flatMap((side) => side.vertices)) space.bounds.expandByPoint(vertex);
  return space;
}

/** The file's warps are in world coordinates, so this converts them to those of the two spaces. */
function linkSides(spacePoses: Map<Space, Matrix4>): void {
  const sides = [...spacePoses].flatMap(([space, pose]) => space.sides.map((side) => ({ side, pose })));
  const bySide = new Map(sides.map((item) => [`${String(item.side.isBack)} ${item.side.metadata.id}`, item]));
  for (const { side, pose } of sides) {
    const exit = bySide.get(`${String(side.isBack)} ${side.metadata.link}`);
    if (!exit || !side.metadata.warp) continue;
    const warp = new Matrix4().fromArray(side.metadata.warp);
    side.link(exit.side, exit.pose.clone().invert().multiply(warp).multiply(pose));
  }
}

export async function loadLevel(glb: ArrayBuffer): Promise<Level> {
  const gltf = await new GLTFLoader().parseAsync(glb, "");
  const root = gltf.scene.children[0];
  root.updateMatrixWorld();
  const spacePoses = new Map(root.children.map((node) => [spaceOf(node), node.matrixWorld]));
  linkSides(spacePoses);
  const shapes = await readShapes(gltf.parser);
  const spaces = [...spacePoses.keys()];
  for (const space of spaces) space.colliders = collidersOf(space, shapes);
  const spawn = { space: spaces[0], pose: childrenOfKind(spaces[0].scene, "spawn")[0].matrixWorld };
  spawn.space.bounds.expandByPoint(new Vector3().setFromMatrixPosition(spawn.pose));
  return { metadata: root.userData as LevelMetadata, spaces, spawn };
}
