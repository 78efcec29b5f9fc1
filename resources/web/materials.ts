// Patches the glTF's materials for portal views: clipping at the exit, fog from there on, and Limen's tone mapping.
import {
  AdditiveBlending,
  type Material,
  Mesh,
  MeshBasicMaterial,
  type MeshStandardMaterial,
  type WebGLProgramParametersWithUniforms,
} from "three";

import type { Space } from "./level";
import { viewGlsl, viewUniforms } from "./view_uniforms";

/** Camera layers. Transparent surfaces are drawn after the portals behind them. */
export const layers = { opaque: 0, transparent: 1 };

const toneMappingGlsl = `
#ifdef STANDARD
  float peak = max(max(gl_FragColor.r, gl_FragColor.g), max(gl_FragColor.b, 0.85));
  float mapped = 1.0 - 0.0225 / (peak - 0.7);
  gl_FragColor.rgb = mix(vec3(mapped), gl_FragColor.rgb * (mapped / peak), 1.0 / (1.0 + 0.2 * (peak - mapped)));
#endif`;

function patchShader(this: Material, shader: WebGLProgramParametersWithUniforms): void {
  Object.assign(shader.uniforms, viewUniforms, { fogWeight: { value: this.blending === AdditiveBlending ? 0 : 1 } });
  shader.vertexShader = `centroid varying vec3 viewPoint;\n${shader.vertexShader}`.replace(
    "#include <fog_vertex>",
    "viewPoint = mvPosition.xyz;",
  );
  shader.fragmentShader =
    `centroid varying vec3 viewPoint;\nuniform float fogWeight;${viewGlsl}${shader.fragmentShader}`
      .replace("#include <clipping_planes_fragment>", "if (isBeforeExit(viewPoint)) discard;")
      // There is no environment map, so metals reflect the ambient light.
      .replace("#include <lights_fragment_maps>", "radiance += irradiance * RECIPROCAL_PI * metalnessFactor;")
      .replace("#include <tonemapping_fragment>", toneMappingGlsl)
      .replace(
        "#include <fog_fragment>",
        "gl_FragColor.rgb = mix(viewFog.rgb * fogWeight, gl_FragColor.rgb, transmittance(viewPoint));",
      );
}

function patchMaterial(source: MeshStandardMaterial, isFlat: boolean): Material {
  const { color, vertexColors, side } = source;
  const material = isFlat ? new MeshBasicMaterial({ color, vertexColors, side }) : source;
  if (!isFlat && source.userData.blend === "additive") material.blending = AdditiveBlending;
  for (const map of [source.map, source.normalMap]) if (map) map.anisotropy = 4;
  material.onBeforeCompile = patchShader;
  return material;
}

/** Returns the spaces that have transparent surfaces. */
export function patchMaterials(spaces: Space[], isFlat: boolean): Set<Space> {
  const materials = new Map<Material, Material>();
  const withTransparency = new Set<Space>();
  for (const space of spaces) {
    space.scene.traverse((node) => {
      if (!(node instanceof Mesh)) return;
      const source = node.material as MeshStandardMaterial;
      const material = materials.get(source) ?? patchMaterial(source, isFlat);
      materials.set(source, material);
      node.material = material;
      node.receiveShadow = true;
      node.castShadow = !material.transparent;
      node.layers.set(material.transparent ? layers.transparent : layers.opaque);
      if (material.transparent) withTransparency.add(space);
    });
  }
  return withTransparency;
}
