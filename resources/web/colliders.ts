// The level's colliders, merged into triangle BVHs.
import { BoxGeometry, BufferGeometry, type Mesh, SphereGeometry } from "three";
import type { GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { MeshBVH } from "three-mesh-bvh";

import type { Space } from "./level";
import type { ShapeMetadata, SolidMetadata } from "./metadata";
import type { PortalSide } from "./portal_side";

export interface ColliderGroup {
  /** A traveller in one of these openings passes through the group. */
  plugs: PortalSide[];
  bvh: MeshBVH;
}

interface PhysicsExtensions {
  OMI_physics_shape?: { shapes: ShapeMetadata[] };
  OMI_physics_body?: { collider?: { shape: number } };
}

async function geometryOf(shape: ShapeMetadata, parser: GLTFParser): Promise<BufferGeometry> {
  if (shape.type === "box") return new BoxGeometry(...shape.box.size);
  if (shape.type === "sphere") return new SphereGeometry(shape.sphere.radius, 32, 16);
  const mesh = shape.type === "convex" ? shape.convex.mesh : shape.trimesh.mesh;
  return ((await parser.getDependency("mesh", mesh)) as Mesh).geometry;
}

/** Returns the collision shapes in file order, with only their positions and indices. */
export async function readShapes(parser: GLTFParser): Promise<BufferGeometry[]> {
  const shapes = (parser.json as { extensions?: PhysicsExtensions }).extensions?.OMI_physics_shape?.shapes ?? [];
  const geometries = await Promise.all(shapes.map((shape) => geometryOf(shape, parser)));
  return geometries.map((geometry) =>
    new BufferGeometry().setIndex(geometry.index).setAttribute("position", geometry.getAttribute("position")),
  );
}

export function collidersOf(space: Space, shapes: BufferGeometry[]): ColliderGroup[] {
  const groups = new Map<string, { plugs: PortalSide[]; parts: BufferGeometry[] }>();
  space.scene.traverse((node) => {
    const collider = (node.userData.gltfExtensions as PhysicsExtensions | undefined)?.OMI_physics_body?.collider;
    if (!collider) return;
    const { plugs = [], back_plugs = [], shape } = node.parent?.userData as SolidMetadata;
    // Rigid bodies are static here, so skip spheres: they would have rolled out of the player's way.
    if (shape === "sphere") return;
    const key = JSON.stringify([plugs, back_plugs]);
    const group = groups.get(key) ?? {
      plugs: space.sides.filter((side) => (side.isBack ? back_plugs : plugs).includes(side.metadata.id)),
      parts: [],
    };
    group.parts.push(shapes[collider.shape].clone().applyMatrix4(node.matrixWorld));
    groups.set(key, group);
  });
  return [...groups.values()].map(({ plugs, parts }) => ({ plugs, bvh: new MeshBVH(mergeGeometries(parts)) }));
}
