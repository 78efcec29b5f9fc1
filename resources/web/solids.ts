// The level's colliders as trees of triangles.
import { BoxGeometry, BufferGeometry, type Mesh, SphereGeometry } from "three";
import type { GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { MeshBVH } from "three-mesh-bvh";

import type { ShapeFacts, SolidFacts } from "./facts";
import type { Gate } from "./gate";
import type { Space } from "./level";

export interface Solid {
  /** A traveller in the opening of one of these passes through it. */
  plugs: Gate[];
  triangles: MeshBVH;
}

interface PhysicsExtensions {
  OMI_physics_shape?: { shapes: ShapeFacts[] };
  OMI_physics_body?: { collider?: { shape: number } };
}

async function geometryOf(shape: ShapeFacts, parser: GLTFParser): Promise<BufferGeometry> {
  if (shape.type === "box") return new BoxGeometry(...shape.box.size);
  if (shape.type === "sphere") return new SphereGeometry(shape.sphere.radius, 32, 16);
  const mesh = shape.type === "convex" ? shape.convex.mesh : shape.trimesh.mesh;
  return ((await parser.getDependency("mesh", mesh)) as Mesh).geometry;
}

/** In the file's order, with positions alone. */
export async function readShapes(parser: GLTFParser): Promise<BufferGeometry[]> {
  const shapes = (parser.json as { extensions?: PhysicsExtensions }).extensions?.OMI_physics_shape?.shapes ?? [];
  const geometries = await Promise.all(shapes.map((shape) => geometryOf(shape, parser)));
  return geometries.map((whole) =>
    new BufferGeometry().setIndex(whole.index).setAttribute("position", whole.getAttribute("position")),
  );
}

export function solidsOf(space: Space, shapes: BufferGeometry[]): Solid[] {
  const groups = new Map<string, { plugs: Gate[]; parts: BufferGeometry[] }>();
  space.scene.traverse((node) => {
    const collider = (node.userData.gltfExtensions as PhysicsExtensions | undefined)?.OMI_physics_body?.collider;
    if (!collider) return;
    const { plugs = [], back_plugs = [], shape } = node.parent?.userData as SolidFacts;
    // Bodies stand still here, and a ball that would have rolled aside must not bar the way.
    if (shape === "sphere") return;
    const key = JSON.stringify([plugs, back_plugs]);
    const group = groups.get(key) ?? {
      plugs: space.gates.filter((gate) => (gate.isBack ? back_plugs : plugs).includes(gate.facts.id)),
      parts: [],
    };
    group.parts.push(shapes[collider.shape].clone().applyMatrix4(node.matrixWorld));
    groups.set(key, group);
  });
  return [...groups.values()].map(({ plugs, parts }) => ({ plugs, triangles: new MeshBVH(mergeGeometries(parts)) }));
}
