#include "renderer/passes/surface_shader.h"

#include <glm/gtc/matrix_transform.hpp>
#include <utility>

namespace limen::renderer {
namespace {

enum Feature : SurfaceShader::Features {
  kLit = 1 << 0,
  kShaded = 1 << 1,
  kColorMap = 1 << 2,
  kNormalMap = 1 << 3,
  kAllMaps = 1 << 4,
  kCutout = 1 << 5,
  kGlossy = 1 << 6,
  kGrid = 1 << 7,
  kFog = 1 << 8,
  kSunShadows = 1 << 9,
  kLights = 1 << 10,
  kPortalAmbients = 1 << 11,
  kAmbientOcclusion = 1 << 12,
  kWrap = 1 << 13,
  kLightmap = 1 << 14,
  kAmbientCube = 1 << 15,
  kVertexAnimation = 1 << 16,
  kParticles = 1 << 17,
  kGroundFog = 1 << 18,
  kDistance = 1 << 19,
};
constexpr std::array kDefines{"LIT",
                              "SHADED",
                              "COLOR_MAP",
                              "NORMAL_MAP",
                              "ALL_MAPS",
                              "CUTOUT",
                              "GLOSSY",
                              "GRID",
                              "FOG",
                              "SUN_SHADOWS",
                              "LIGHTS",
                              "PORTAL_AMBIENTS",
                              "AMBIENT_OCCLUSION",
                              "WRAP",
                              "LIGHTMAP",
                              "AMBIENT_CUBE",
                              "VERTEX_ANIMATION",
                              "PARTICLES",
                              "GROUND_FOG",
                              "DISTANCE"};
/// The bits from here on hold QualitySettings::shadowTaps.
constexpr std::size_t kShadowTapsShift = kDefines.size();
constexpr const QualitySettings& kHighest = kQualitySettings.back();

bool hasFeature(SurfaceShader::Features features, Feature feature) { return (features & feature) != 0; }

std::string definesOf(SurfaceShader::Features features) {
  std::string text;
  const auto define = [&](const std::string& name, std::size_t count) {
    text += "#define " + name + ' ' + std::to_string(count) + '\n';
  };
  for (std::size_t bit = 0; bit < kDefines.size(); ++bit) {
    if ((features >> bit & 1) != 0) define(kDefines[bit], 1);
  }
  define("SHADOW_TAPS", features >> kShadowTapsShift);
  define("DATA_WIDTH", DataTexture::kWidth);
  define("DETAIL_TILE_SIZE", kDetailTileSize);
  define("MAX_PORTAL_AMBIENTS", kHighest.portalAmbients);
  return text;
}

glm::mat3x4 toRows(const glm::dmat4& transform) { return {glm::transpose(glm::mat4(transform))}; }

}  // namespace

SurfaceShader::Features SurfaceShader::featuresOf(const Scene& scene, const Frame& frame) {
  Features features = frame.surfaceGrid == SurfaceGrid::none ? 0U : kGrid;
  features |= static_cast<Features>(settingsOf(frame.quality).shadowTaps) << kShadowTapsShift;
  if (settingsOf(frame.quality).occlusionDownscale > 0) features |= kAmbientOcclusion;
  for (const Space& space : scene.spaces) {
    const bool hasSun = space.sun.radiance != glm::vec3(0);
    if (space.fog.density > 0) features |= kFog;
    if (space.lattice.isPeriodic()) features |= kWrap;
    if (hasSun && space.sun.shadows) features |= kSunShadows;
    if (!space.lights.empty() || (hasSun && !scene.portals.empty())) features |= kLights;
    for (const PortalIndex index : space.portals) {
      const Portal& portal = scene.portals[index];
      const bool isUnbaked = !portal.isBaked && !space.probes.blocks.empty();
      if (isUnbaked || (portal.exitSpace != kNone && scene.spaces[portal.exitSpace].ambient != space.ambient))
        features |= kPortalAmbients;
    }
  }
  return features;
}

SurfaceShader::Features SurfaceShader::featuresFor(const Material& material, const ViewLighting& lighting,
                                                   IndirectSource source, bool hasOnlySun) {
  if (material.unlit) return kLit | kColorMap | kCutout | (lighting.sceneFeatures & (kFog | kWrap));
  Features features = kLit | kShaded | lighting.sceneFeatures;
  if (source != IndirectSource::ambient)
    features = (features & ~kAmbientOcclusion) | (source == IndirectSource::lightmap ? kLightmap : kAmbientCube);
  if (material.fogLayers) return features & ~kGrid;
  const bool hasNormalMap = material.normalMap.image && lighting.quality->detailedTextures;
  const Features glossy =
      (features & ~kGrid) | kColorMap | kGlossy | (lighting.quality->detailedTextures ? kNormalMap : 0U);
  const bool hasExtraMaps = material.metallicRoughnessMap.image || material.emissionMap.image ||
                            material.occlusionMap.image || material.normalMap.usesSecondUv;
  if (hasExtraMaps || material.blend == Blend::cutout) return glossy | kAllMaps | kCutout;
  if (material.roughness < 1 || hasNormalMap) return glossy;
  const Features matt = hasOnlySun ? features & ~(kLights | kPortalAmbients) : features;
  return material.texture.image ? (matt & ~kGrid) | kColorMap : matt;
}

SurfaceShader::Features SurfaceShader::distanceFeatures() { return kDistance; }

SurfaceShader::Features SurfaceShader::effectsOf(const Material& material) {
  if (material.isEffectVolume()) return material.fogLayers ? kGroundFog : kParticles;
  return material.vertexAnimation ? Features{kVertexAnimation} : 0;
}

SurfaceShader::SurfaceShader(Features features)
    : MeshProgram(
          {"clip_planes.vert", "mesh.glsl", "noise.glsl", "vertex_effects.glsl", "surface.vert"},
          {"clip_planes.frag", "fog.glsl", "sky.glsl", "wrap_fade.glsl", "noise.glsl", "ground_fog.glsl",
           "packed_distance.glsl", "light.glsl", "clustered_lights.glsl", "indirect_light.glsl", "surface.frag"},
          definesOf(features)),
      features_(features) {
  if (!isLinked()) return;
  use();
  int unit = kColorUnit;  // they are in the order of TextureUnit
  for (const char* name :
       {"colorMap", "normalMap", "metallicRoughnessMap", "emissionMap", "occlusionMap", "sunMap", "shadowAtlas",
        "lightData", "lightClusters", "ambientOcclusion", "lightmap", "detailTiles"}) {
    set(name, unit++);
  }
}

void SurfaceShader::setView(const ViewLighting& lighting) {
  if (std::exchange(viewSerial_, lighting.serial) == lighting.serial) return;
  const LightingRegion& region = *lighting.region;
  const ViewCamera& camera = lighting.view->camera;
  const glm::dvec4 eye =
      camera.orthographic() ? glm::dvec4(-camera.directionTo({}), 0) : glm::dvec4(camera.eye() - region.focus, 1);
  set("eye", glm::vec4(eye / glm::length(eye)));
  set("fromFocus", glm::vec3(lighting.view->origin - region.focus));
  const HalfSpace& start = lighting.view->frustum.front();
  set("viewStart", glm::vec4(glm::dvec3(start), signedDistance(start, region.focus) - 2 * kFlushDepth));
  set("up", glm::vec3(lighting.up));
  set("handedness", camera.isMirrored() ? -1.0F : 1.0F);
  set("ambient", lighting.space->ambient);
  set("sun", glm::vec3(lighting.space->sun.direction));
  set("sunRadiance", lighting.space->sun.radiance);
  if (hasFeature(features_, kFog)) setFog(*this, *lighting.space, *lighting.view, region.focus);
  if (hasFeature(features_, kWrap)) setWrapFade(*this, *lighting.space, *lighting.view, region.focus);
  if (hasFeature(features_, kSunShadows)) setSunShadows(lighting);

  // Without lights, all the view is one cluster: the table's first word, which lists only the black light.
  const ClusterGrid grid = lighting.clusters ? *lighting.clusters : ClusterGrid();
  const glm::dvec2 scale = glm::dvec2(grid.tiles) / glm::max(grid.max - grid.min, 1e-9);
  set("clusterGrid", glm::ivec4(grid.tiles, lighting.clusters ? kDepthSlices : 1, grid.first));
  set("clusterSlices",
      glm::vec2(glm::dvec2(1, -grid.octaves[0]) * (kDepthSlices / (grid.octaves[1] - grid.octaves[0]))));
  set("clusterTransform", glm::vec4(scale, -grid.min * scale));

  const auto& [target, size, rect] = lighting.occlusion;
  hasOcclusion_ = target != nullptr;
  if (target)
    set("occlusionScale", glm::vec4(size, glm::vec2(size) - 0.5F) / glm::vec4(target->size(), target->size()));
}

void SurfaceShader::setSunShadows(const ViewLighting& lighting) const {
  constexpr std::array kFilterRadii{1.5, 2.0, 3.0};  // in texels, by the number of taps
  std::vector<ShadowProjection> cascades = lighting.region->cascades;
  if (cascades.empty()) cascades.emplace_back();
  const glm::dmat4& far = cascades.back().lightMatrix;
  std::array<glm::vec4, kMaxCascades> fromFar;
  glm::vec3 columns;
  glm::vec3 normalOffsets;
  for (int index = 0; index < int{kMaxCascades}; ++index) {
    const int column = std::min(index, static_cast<int>(cascades.size()) - 1);
    const glm::dmat4 relative = cascades[column].lightMatrix * glm::inverse(far);
    fromFar[index] = glm::vec4(relative[0].x, relative[1].y, relative[3].x, relative[3].y);
    columns[index] = static_cast<float>(column);
    const double texelSize = cascades[column].width / lighting.sunMap->size().y;
    normalOffsets[index] = static_cast<float>(texelSize * kFilterRadii[lighting.quality->shadowTaps - 1]);
  }
  set("sunMatrix", toRows(glm::translate(far, lighting.region->focus)));
  setArray("sunCascades", fromFar);
  set("sunColumns", columns);
  set("sunNormalOffsets", normalOffsets);
}

void SurfaceShader::setLighting(const ViewLighting& lighting, const InstanceLighting& selected,
                                std::span<const Instance* const> instances) const {
  if (hasFeature(features_, kPortalAmbients))
    setPortalAmbients(selected, glm::translate(glm::dmat4(1), lighting.region->focus));
  if (hasFeature(features_, kAmbientCube)) setArray("ambientCube", selected.cube);
  if (!hasFeature(features_, kLightmap)) return;
  std::vector<glm::ivec4> origins((instances.size() + 3) / 4);
  for (int index = 0; index < std::ssize(instances); ++index)
    origins[index / 4][index % 4] =
        packAtlasPosition(instances[index]->staticLight->lightmapOrigin.value_or(glm::ivec3()));
  setArray("lightmapOrigins", origins);
}

void SurfaceShader::setPortalAmbients(const InstanceLighting& selected, const glm::dmat4& fromFocus) const {
  std::array<glm::mat3x4, kHighest.portalAmbients> transforms;
  std::array<glm::vec3, kHighest.portalAmbients> sizes;
  std::array<glm::vec3, kHighest.portalAmbients> colors;
  GLsizei count = 0;
  for (const PortalAmbient* portalAmbient : selected.portalAmbients) {
    transforms[count] = toRows(portalAmbient->toLocal * fromFocus);
    sizes[count] = glm::vec3(portalAmbient->halfSize, 1 / portalAmbient->range);
    colors[count++] = selected.source == IndirectSource::ambient ? portalAmbient->difference : portalAmbient->incoming;
  }
  count = std::max(count, 1);
  set("portalAmbientCount", count);
  setArray("portalAmbientTransforms", std::span(transforms).first(count));
  setArray("portalAmbientSizes", std::span(sizes).first(count));
  setArray("portalAmbientColors", std::span(colors).first(count));
}

void SurfaceShader::setMaterial(const Material& material, bool showsGrid, const QualitySettings& quality,
                                GpuResourceCache& resources) const {
  set("baseColor", glm::vec4(toFloatRgb(material.color), material.opacity));
  set("materialParams",
      glm::vec3(material.roughness, material.metalness, material.blend == Blend::cutout ? material.cutoff : -1));
  set("emission", material.emission);
  // Only opaque surfaces are in the image of distances.
  set("occlusionWeight", hasOcclusion_ && material.blend == Blend::opaque ? 1.0F : 0.0F);
  set("blending", glm::vec3(material.isTransparent(), material.blend != Blend::additive, showsGrid));
  if (!hasFeature(features_, kColorMap)) return;
  set("uvTransform", material.uvTransform);
  resources.bind(kColorUnit, material.texture, quality);
  set("mapStrengths", glm::vec2(material.normalStrength, material.occlusionStrength));
  if (hasFeature(features_, kNormalMap)) resources.bind(kNormalUnit, material.normalMap, quality);
  if (!hasFeature(features_, kAllMaps)) return;
  resources.bind(kMetallicRoughnessUnit, material.metallicRoughnessMap, quality);
  resources.bind(kEmissionUnit, material.emissionMap, quality);
  resources.bind(kOcclusionUnit, material.occlusionMap, quality);
  set("usesSecondUv", glm::vec4(material.normalMap.usesSecondUv, material.metallicRoughnessMap.usesSecondUv,
                                material.emissionMap.usesSecondUv, material.occlusionMap.usesSecondUv));
}

void SurfaceShader::setEffects(const Material& material, const Mesh& mesh, const View& view, double seconds) const {
  // Time wraps to keep float precision, so effects jump about once an hour.
  const auto time = static_cast<float>(glm::mod(seconds, 4096.0));
  if (const auto& fog = material.fogLayers) {
    set("groundFogBox", glm::vec4(fog->halfSize, 1 / std::max(fog->border, 1e-4F), 1 / fog->size));
    set("groundFogFlow", glm::vec3(fog->drift, glm::length(fog->drift) * 0.5F) * (time / fog->size));
  } else if (const auto& particles = material.particles) {
    const ViewCamera& camera = view.camera;
    set("viewer",
        camera.orthographic() ? glm::vec4(-camera.directionTo({}), 0) : glm::vec4(camera.eye() - view.origin, 1));
    set("particle", glm::vec4(particles->size, particles->rise, particles->wobble));
    set("spawnBox", glm::vec4(mesh.max - mesh.min, time / particles->lifetime));
    set("hasTexture", material.texture.image ? 1.0F : 0.0F);
  } else if (const auto& animation = material.vertexAnimation) {
    set("animAmount", glm::vec4(animation->amount, animation->isWaves));
    set("animField", glm::vec4(1 / animation->size, time * animation->speed, mesh.min.y,
                               1 / std::max(mesh.max.y - mesh.min.y, 1e-9)));
    set("animWeight", glm::vec4(glm::equal(glm::ivec4(0, 1, 2, 3), glm::ivec4(static_cast<int>(animation->weight)))));
  }
}

}  // namespace limen::renderer
