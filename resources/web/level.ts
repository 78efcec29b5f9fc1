// Reads Limen's glTF. Each space becomes a scene of its own, back at its own origin.
import { Box3, Matrix4, type Object3D, Scene, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import type { LevelFacts, PortalFacts, SpaceFacts } from "./facts";
import { Gate } from "./gate";
import { readShapes, type Solid, solidsOf } from "./solids";

export interface Space {
  facts: SpaceFacts;
  scene: Scene;
  bounds: Box3;
  gravity: Vector3;
  up: Vector3;
  gates: Gate[];
  solids: Solid[];
}

export interface Place {
  space: Space;
  pose: Matrix4;
}

export interface Level {
  facts: LevelFacts;
  spaces: Space[];
  spawn: Place;
}

function childrenOfKind(node: Object3D, kind: string): Object3D[] {
  return node.children.filter((child) => child.userData.kind === kind);
}

function spaceOf(node: Object3D): Space {
  const facts = node.userData as SpaceFacts;
  const scene = new Scene();
  node.remove(...childrenOfKind(node, "sun"));
  for (const child of [...node.children]) scene.add(child);
  scene.updateMatrixWorld();
  scene.matrixWorldAutoUpdate = false;
  const gravity = new Vector3(...facts.gravity);
  const up = gravity.lengthSq() > 0 ? gravity.clone().normalize().negate() : new Vector3(0, 1, 0);
  const space: Space = { facts, scene, bounds: new Box3().setFromObject(scene), gravity, up, gates: [], solids: [] };
  for (const portal of childrenOfKind(scene, "portal")) {
    for (const isBack of [false, true]) {
      space.gates.push(new Gate(portal.userData as PortalFacts, space, portal.matrixWorld, isBack));
    }
  }
  for (const corner of space.gates.flatMap((gate) => gate.corners)) space.bounds.expandByPoint(corner);
  return space;
}

/** The file's warps lead from its one world to itself. */
function linkGates(places: Map<Space, Matrix4>): void {
  const gates = [...places].flatMap(([space, place]) => space.gates.map((gate) => ({ gate, place })));
  const bySide = new Map(gates.map((one) => [`${String(one.gate.isBack)} ${one.gate.facts.id}`, one]));
  for (const { gate, place } of gates) {
    const exit = bySide.get(`${String(gate.isBack)} ${gate.facts.link}`);
    if (!exit || !gate.facts.warp) continue;
    const warp = new Matrix4().fromArray(gate.facts.warp);
    gate.link(exit.gate, exit.place.clone().invert().multiply(warp).multiply(place));
  }
}

export async function loadLevel(glb: ArrayBuffer): Promise<Level> {
  const gltf = await new GLTFLoader().parseAsync(glb, "");
  const root = gltf.scene.children[0];
  root.updateMatrixWorld();
  const places = new Map(root.children.map((node) => [spaceOf(node), node.matrixWorld]));
  linkGates(places);
  const shapes = await readShapes(gltf.parser);
  const spaces = [...places.keys()];
  for (const space of spaces) space.solids = solidsOf(space, shapes);
  const spawn = { space: spaces[0], pose: childrenOfKind(spaces[0].scene, "spawn")[0].matrixWorld };
  spawn.space.bounds.expandByPoint(new Vector3().setFromMatrixPosition(spawn.pose));
  return { facts: root.userData as LevelFacts, spaces, spawn };
}
