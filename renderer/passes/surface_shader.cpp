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
  kShadows = 1 << 9,
  kSoftShadows = 1 << 10,
  kLights = 1 << 11,
  kPortalLights = 1 << 12,
  kPortalAmbients = 1 << 13,
  kPortalSuns = 1 << 14,
  kVertexAnimation = 1 << 15,
  kParticles = 1 << 16,
  kGroundFog = 1 << 17,
};
constexpr std::array kDefines{"LIT",           "SHADED",          "COLOR_MAP",    "NORMAL_MAP",
                              "ALL_MAPS",      "CUTOUT",          "GLOSSY",       "GRID",
                              "FOG",           "SHADOWS",         "SOFT_SHADOWS", "LIGHTS",
                              "PORTAL_LIGHTS", "PORTAL_AMBIENTS", "PORTAL_SUNS",  "VERTEX_ANIMATION",
                              "PARTICLES",     "GROUND_FOG"};
constexpr const QualitySettings& kHighest = kQualitySettings.back();
/// Includes a black padding light for each of the two lists.
constexpr std::size_t kLightSlots = kHighest.lights + 2;

bool hasFeature(SurfaceShader::Features features, Feature feature) { return (features & feature) != 0; }

std::string definesOf(SurfaceShader::Features features) {
  std::string text;
  const auto define = [&](const std::string& name, std::size_t count) {
    text += "#define " + name + ' ' + std::to_string(count) + '\n';
  };
  for (std::size_t bit = 0; bit < kDefines.size(); ++bit) {
    if ((features >> bit & 1) != 0) define(kDefines[bit], 1);
  }
  define("MAX_LIGHTS", kLightSlots);
  define("MAX_PORTAL_LIGHTS", kHighest.portalLights);
  define("MAX_PORTAL_SUNS", kHighest.portalSuns);
  define("MAX_PORTAL_AMBIENTS", kHighest.portalAmbients);
  return text;
}

/// The normal offset of shadow lookups, which prevents shadow acne.
float normalOffsetFor(const ShadowProjection& projection, int mapSize, const QualitySettings& quality) {
  return static_cast<float>(projection.width / mapSize * (quality.softShadows ? 2.3 : 1.5));
}

glm::mat3x4 toRows(const glm::dmat4& transform) { return {glm::transpose(glm::mat4(transform))}; }

}  // namespace

SurfaceShader::Features SurfaceShader::featuresOf(const Scene& scene, const Frame& frame) {
  Features features = frame.surfaceGrid == SurfaceGrid::none ? 0U : kGrid;
  if (settingsOf(frame.quality).softShadows) features |= kSoftShadows;
  for (const Space& space : scene.spaces) {
    const bool hasSun = space.sun.radiance != glm::vec3(0);
    if (space.fog.density > 0) features |= kFog;
    if (hasSun && space.sun.shadows) features |= kShadows;
    if (hasSun && !scene.portals.empty()) features |= kPortalSuns;
    if (!space.lights.empty()) features |= scene.portals.empty() ? Features{kLights} : kLights | kPortalLights;
    for (const PortalIndex portal : space.portals) {
      const SpaceIndex exitSpace = scene.portals[portal].exitSpace;
      if (exitSpace != kNone && scene.spaces[exitSpace].ambient != space.ambient) features |= kPortalAmbients;
    }
  }
  return features;
}

SurfaceShader::Features SurfaceShader::featuresFor(const Material& material, const ViewLighting& lighting,
                                                   bool hasOnlySun) {
  if (material.unlit) return kLit | kColorMap | kCutout | (lighting.sceneFeatures & kFog);
  const Features features = kLit | kShaded | lighting.sceneFeatures;
  if (material.fogLayers) return features & ~kGrid;
  const bool hasNormalMap = material.normalMap.image && lighting.quality->detailedTextures;
  const Features glossy =
      (features & ~kGrid) | kColorMap | kGlossy | (lighting.quality->detailedTextures ? kNormalMap : 0U);
  const bool hasExtraMaps = material.metallicRoughnessMap.image || material.emissionMap.image ||
                            material.occlusionMap.image || material.normalMap.usesSecondUv;
  if (hasExtraMaps || material.blend == Blend::cutout) return glossy | kAllMaps | kCutout;
  if (material.roughness < 1 || hasNormalMap) return glossy;
  const Features matt = hasOnlySun ? features & ~(kLights | kPortalLights | kPortalAmbients | kPortalSuns) : features;
  return material.texture.image ? (matt & ~kGrid) | kColorMap : matt;
}

SurfaceShader::Features SurfaceShader::allFeatures() { return kParticles - 1; }

SurfaceShader::Features SurfaceShader::effectsOf(const Material& material) {
  if (material.isEffectVolume()) return material.fogLayers ? kGroundFog : kParticles;
  return material.vertexAnimation ? Features{kVertexAnimation} : 0;
}

SurfaceShader::SurfaceShader(Features features)
    : MeshProgram({"clip_planes.vert", "mesh.glsl", "noise.glsl", "vertex_effects.glsl", "surface.vert"},
                  {"clip_planes.frag", "fog.glsl", "noise.glsl", "ground_fog.glsl", "light.glsl", "surface.frag"},
                  definesOf(features)),
      features_(features) {
  if (!error().empty()) return;
  use();
  int unit = kColorUnit;
  for (const char* name : {"colorMap", "normalMap", "metallicRoughnessMap", "emissionMap", "occlusionMap", "outlines",
                           "sunMap", "portalSunAtlas"}) {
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
  set("up", glm::vec3(lighting.up));
  set("ambient", lighting.space->ambient);
  set("sun", glm::vec3(region.sun.direction));
  set("sunRadiance", region.sun.radiance);
  if (hasFeature(features_, kFog)) setFog(*this, *lighting.space, *lighting.view, region.focus);
  if (!hasFeature(features_, kShadows)) return;
  const ShadowProjection near = region.cascades.empty() ? ShadowProjection() : region.cascades.front();
  const ShadowProjection far = region.cascades.empty() ? ShadowProjection() : region.cascades.back();
  const auto fromFocus = [&](const glm::dmat4& matrix) { return glm::mat4(glm::translate(matrix, region.focus)); };
  setArray("sunCascades", std::array{fromFocus(near.lightMatrix), fromFocus(far.lightMatrix)});
  const int mapSize = lighting.shadows->sun->size().y;
  set("sunNormalOffsets",
      glm::vec2(normalOffsetFor(near, mapSize, *lighting.quality), normalOffsetFor(far, mapSize, *lighting.quality)));
}

void SurfaceShader::setLighting(const ViewLighting& lighting, const InstanceLighting& selected, const Scene& scene,
                                PortalOutlineTextures& outlines) const {
  const glm::dmat4 fromFocus = glm::translate(glm::dmat4(1), lighting.region->focus);
  if (hasFeature(features_, kLights)) setLights(selected, fromFocus, scene, outlines);
  if (hasFeature(features_, kPortalSuns)) setPortalSuns(selected, fromFocus, lighting);
  if (hasFeature(features_, kPortalAmbients)) setPortalAmbients(selected, fromFocus);
}

void SurfaceShader::setLights(const InstanceLighting& selected, const glm::dmat4& fromFocus, const Scene& scene,
                              PortalOutlineTextures& outlines) const {
  std::array<glm::vec4, kLightSlots> positions;
  std::array<glm::vec4, kLightSlots> colors;
  std::array<glm::vec4, kLightSlots> directions;
  std::array<glm::mat3x4, kHighest.portalLights> transforms;
  std::array<glm::vec4, kHighest.portalLights> localPositions;
  std::array<float, kHighest.portalLights> inverted{};
  localPositions[0].z = -1;
  const std::size_t padding = hasFeature(features_, kPortalLights) && selected.portalLights == 0 ? 1 : 0;
  for (std::size_t index = padding; index < padding + selected.lights.size(); ++index) {
    const auto& [source, opening, isLocal] = *selected.lights[index - padding];
    positions[index] = glm::vec4(source.position - glm::dvec3(fromFocus[3]), 1 / (source.range * source.range));
    colors[index] = glm::vec4(toLinear(source.color) * static_cast<float>(source.intensity),
                              1 / std::max(source.innerCosine - source.outerCosine, 1e-5));
    directions[index] = glm::vec4(source.direction, source.outerCosine);
    if (index >= selected.portalLights) continue;
    const glm::dmat4 toUv = PortalOutlineTextures::uvTransformOf(*opening);
    transforms[index] = toRows(toUv * fromFocus);
    localPositions[index] = toUv * glm::dvec4(source.position, 1);
    localPositions[index].z = std::min(localPositions[index].z, -1e-5F);
    localPositions[index].w = outlines.layerOf(scene.portals[opening->portal].outline);
    inverted[index] = isLocal ? 1 : 0;
  }
  const auto portalLights = static_cast<GLsizei>(padding + selected.portalLights);
  const auto count = std::max(static_cast<GLsizei>(padding + selected.lights.size()), portalLights + 1);
  set("lightCounts", glm::ivec2(portalLights, count));
  setArray("lightPositions", std::span(positions).first(count));
  setArray("lightColors", std::span(colors).first(count));
  setArray("lightDirections", std::span(directions).first(count));
  if (portalLights == 0) return;
  setArray("openingTransforms", std::span(transforms).first(portalLights));
  setArray("openingLights", std::span(localPositions).first(portalLights));
  setArray("openingInverted", std::span(inverted).first(portalLights));
}

void SurfaceShader::setPortalSuns(const InstanceLighting& selected, const glm::dmat4& fromFocus,
                                  const ViewLighting& lighting) const {
  std::array<glm::mat4, kHighest.portalSuns> transforms;
  std::array<glm::vec3, kHighest.portalSuns> tiles;
  std::array<glm::vec4, kHighest.portalSuns> planes;
  std::array<glm::vec4, kHighest.portalSuns> directions;
  std::array<glm::vec3, kHighest.portalSuns> colors;
  const int tileSize = lighting.shadows->atlas->size().y / kAtlasTiles;
  GLsizei count = 0;
  for (const auto& [portalSun, tile] : selected.portalSuns) {
    tiles[count] = glm::vec3(glm::vec2(tile) + 0.5F, 0.5F) / float{kAtlasTiles};
    transforms[count] = portalSun->projection.lightMatrix * fromFocus;
    planes[count] = portalSun->opening.front() * fromFocus;
    directions[count] =
        glm::vec4(portalSun->sun.direction, normalOffsetFor(portalSun->projection, tileSize, *lighting.quality));
    colors[count++] = portalSun->sun.radiance;
  }
  count = std::max(count, 1);
  set("portalSunCount", count);
  setArray("portalSunTiles", std::span(tiles).first(count));
  setArray("portalSunMatrices", std::span(transforms).first(count));
  setArray("portalSunPlanes", std::span(planes).first(count));
  setArray("portalSunDirections", std::span(directions).first(count));
  setArray("portalSunColors", std::span(colors).first(count));
}

void SurfaceShader::setPortalAmbients(const InstanceLighting& selected, const glm::dmat4& fromFocus) const {
  std::array<glm::mat3x4, kHighest.portalAmbients> transforms;
  std::array<glm::vec3, kHighest.portalAmbients> sizes;
  std::array<glm::vec3, kHighest.portalAmbients> colors;
  GLsizei count = 0;
  for (const PortalAmbient* portalAmbient : selected.portalAmbients) {
    transforms[count] = toRows(portalAmbient->opening.toLocal * fromFocus);
    sizes[count] = glm::vec3(portalAmbient->opening.halfSize, 1 / portalAmbient->range);
    colors[count++] = portalAmbient->difference;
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

void setFog(const ShaderProgram& program, const Space& space, const View& view, const glm::dvec3& origin) {
  const HalfSpace& start = view.frustum.front();
  program.set("fog", glm::vec4(toFloatRgb(space.fog.color), hasFog(space, view) ? space.fog.density : 0));
  program.set("fogStart", glm::vec4(glm::dvec3(start), signedDistance(start, origin)));
  program.set("fogHeightPlane", glm::vec4(glm::dvec4(space.up, glm::dot(space.up, origin) - space.fog.baseHeight) *
                                          space.fog.heightFalloff));
}

}  // namespace limen::renderer
