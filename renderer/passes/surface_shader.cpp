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
  kEveryMap = 1 << 4,
  kCutout = 1 << 5,
  kGlossy = 1 << 6,
  kRuled = 1 << 7,
  kFog = 1 << 8,
  kShadows = 1 << 9,
  kSoftShadows = 1 << 10,
  kLamps = 1 << 11,
  kGates = 1 << 12,
  kSpills = 1 << 13,
  kBeams = 1 << 14,
  kMotion = 1 << 15,
  kFigures = 1 << 16,
  kMist = 1 << 17,
};
constexpr std::array kDefinitions{"LIT",    "SHADED", "COLOR_MAP", "NORMAL_MAP", "EVERY_MAP",    "CUTOUT",
                                  "GLOSSY", "RULED",  "FOG",       "SHADOWS",    "SOFT_SHADOWS", "LAMPS",
                                  "GATES",  "SPILLS", "BEAMS",     "MOTION",     "FIGURES",      "MIST"};
constexpr const QualitySettings& kMax = kQualitySettings.back();
/// With room for a dark one in each of the two lists.
constexpr std::size_t kLampPlaces = kMax.lamps + 2;

bool includes(SurfaceShader::Features features, Feature feature) { return (features & feature) != 0; }

std::string definitionsOf(SurfaceShader::Features features) {
  std::string text;
  const auto define = [&](const std::string& name, std::size_t count) {
    text += "#define " + name + ' ' + std::to_string(count) + '\n';
  };
  for (std::size_t bit = 0; bit < kDefinitions.size(); ++bit) {
    if ((features >> bit & 1) != 0) define(kDefinitions[bit], 1);
  }
  define("MOST_LAMPS", kLampPlaces);
  define("MOST_GATES", kMax.gates);
  define("MOST_BEAMS", kMax.beams);
  define("MOST_SPILLS", kMax.spills);
  return text;
}

/// How far off its surface a point is looked up in a map, so that the texels around it do not shade it.
float liftFor(const ShadowProjection& frame, int side, const QualitySettings& effort) {
  return static_cast<float>(frame.width / side * (effort.softShadows ? 2.3 : 1.5));
}

/// The three planes that give a point's coordinates in a frame.
glm::mat3x4 planesOf(const glm::dmat4& frame) { return {glm::transpose(glm::mat4(frame))}; }

}  // namespace

SurfaceShader::Features SurfaceShader::featuresOf(const Scene& scene, const Frame& frame) {
  Features features = frame.surfaceGrid == SurfaceGrid::none ? 0U : kRuled;
  if (settingsOf(frame.quality).softShadows) features |= kSoftShadows;
  for (const Space& space : scene.spaces) {
    const bool isSunny = space.sun.light != glm::vec3(0);
    const bool hasPortals = !space.portals.empty();
    if (space.fog.density > 0) features |= kFog;
    if (isSunny && space.sun.shadows) features |= kShadows;
    if (isSunny && !scene.portals.empty()) features |= kBeams;
    if (!space.lights.empty()) features |= scene.portals.empty() ? Features{kLamps} : kLamps | kGates;
    if (hasPortals && std::ranges::any_of(space.portals, [&](PortalIndex portal) {
          const SpaceIndex beyond = scene.portals[portal].exitSpace;
          return beyond != kNone && scene.spaces[beyond].ambient != space.ambient;
        })) {
      features |= kSpills;
    }
  }
  return features;
}

SurfaceShader::Features SurfaceShader::featuresFor(const Material& material, const ViewLight& light,
                                                   const InstanceLight& chosen) {
  if (material.unlit) return kLit | kColorMap | kCutout | (light.sceneFeatures & kFog);
  const Features features = kLit | kShaded | light.sceneFeatures;
  if (material.fogLayers) return features & ~kRuled;
  const bool isBumpy = material.normalMap.image && light.effort->fineSurfaces;
  const Features rich = (features & ~kRuled) | kColorMap | kGlossy | (light.effort->fineSurfaces ? kNormalMap : 0U);
  const bool hasRareMaps = material.metallicRoughnessMap.image || material.emissionMap.image ||
                           material.occlusionMap.image || material.normalMap.usesSecondUv;
  if (hasRareMaps || material.blend == Blend::cutout) return rich | kEveryMap | kCutout;
  if (material.roughness < 1 || isBumpy) return rich;
  const bool hasSunAlone = chosen.lamps.empty() && chosen.beams.empty() && chosen.spills.empty();
  const Features matt = hasSunAlone ? features & ~(kLamps | kGates | kSpills | kBeams) : features;
  return material.texture.image ? (matt & ~kRuled) | kColorMap : matt;
}

SurfaceShader::Features SurfaceShader::everyFeature() { return kFigures - 1; }

SurfaceShader::Features SurfaceShader::effectsOf(const Material& material) {
  if (material.isEffectVolume()) return material.fogLayers ? kMist : kFigures;
  return material.motion ? Features{kMotion} : 0;
}

SurfaceShader::SurfaceShader(Features features)
    : MeshProgram({"mesh.glsl", "noise.glsl", "effects.glsl", "surface.vert"},
                  {"fog.glsl", "noise.glsl", "mist.glsl", "light.glsl", "surface.frag"}, definitionsOf(features)),
      features_(features) {
  if (!error().empty()) return;
  use();
  int unit = kColorUnit;
  for (const char* name :
       {"colorMap", "normalMap", "finishMap", "emissionMap", "occlusionMap", "outlines", "sunMap", "beamMaps"}) {
    set(name, unit++);
  }
}

void SurfaceShader::setView(const ViewLight& light) {
  if (std::exchange(viewNumber_, light.number) == light.number) return;
  const LightingRegion& site = *light.site;
  const ViewCamera& lens = light.view->camera;
  const glm::dvec4 eye =
      lens.orthographic() ? glm::dvec4(-lens.sightTo({}), 0) : glm::dvec4(lens.eye() - site.focus, 1);
  set("eye", glm::vec4(eye / glm::length(eye)));
  set("fromFocus", glm::vec3(light.view->anchor - site.focus));
  set("up", glm::vec3(light.up));
  set("ambient", light.space->ambient);
  set("sun", glm::vec3(site.sun.direction));
  set("sunLight", site.sun.light);
  if (includes(features_, kFog)) setFog(*this, *light.space, *light.view, site.focus);
  if (!includes(features_, kShadows)) return;
  const ShadowProjection near = site.cascades.empty() ? ShadowProjection() : site.cascades.front();
  const ShadowProjection far = site.cascades.empty() ? ShadowProjection() : site.cascades.back();
  const std::array cascades{glm::mat4(glm::translate(near.toMap, site.focus)),
                            glm::mat4(glm::translate(far.toMap, site.focus))};
  setAll("sunCascades", cascades);
  const int side = light.shadows->sun->size().y;
  set("sunLifts", glm::vec2(liftFor(near, side, *light.effort), liftFor(far, side, *light.effort)));
}

void SurfaceShader::setLight(const ViewLight& light, const InstanceLight& chosen, const Scene& scene,
                             PortalOutlineTextures& masks) const {
  const glm::dmat4 fromFocus = glm::translate(glm::dmat4(1), light.site->focus);
  if (includes(features_, kLamps)) setLamps(chosen, fromFocus, scene, masks);
  if (includes(features_, kBeams)) setBeams(chosen, fromFocus, light);
  if (includes(features_, kSpills)) setSpills(chosen, fromFocus);
}

void SurfaceShader::setLamps(const InstanceLight& chosen, const glm::dmat4& fromFocus, const Scene& scene,
                             PortalOutlineTextures& masks) const {
  std::array<glm::vec4, kLampPlaces> places;
  std::array<glm::vec4, kLampPlaces> lights;
  std::array<glm::vec4, kLampPlaces> aims;
  std::array<glm::mat3x4, kMax.gates> frames;
  std::array<glm::vec4, kMax.gates> behind;
  std::array<float, kMax.gates> blocks{};
  behind[0].z = -1;
  const std::size_t dark = includes(features_, kGates) && chosen.gates == 0 ? 1 : 0;
  for (std::size_t index = dark; index < dark + chosen.lamps.size(); ++index) {
    const auto& [light, gate, isBlocked] = *chosen.lamps[index - dark];
    places[index] = glm::vec4(light.position - glm::dvec3(fromFocus[3]), 1 / (light.range * light.range));
    lights[index] = glm::vec4(lightOf(light.color) * static_cast<float>(light.intensity),
                              1 / std::max(light.innerCosine - light.outerCosine, 1e-5));
    aims[index] = glm::vec4(light.aim, light.outerCosine);
    if (index >= chosen.gates) continue;
    const glm::dmat4 frame = PortalOutlineTextures::frameOf(*gate);
    frames[index] = planesOf(frame * fromFocus);
    behind[index] = frame * glm::dvec4(light.position, 1);
    behind[index].z = std::min(behind[index].z, -1e-5F);
    behind[index].w = masks.layerOf(scene.portals[gate->portal].outline);
    blocks[index] = isBlocked ? 1 : 0;
  }
  const auto gates = static_cast<GLsizei>(dark + chosen.gates);
  const auto count = std::max(static_cast<GLsizei>(dark + chosen.lamps.size()), gates + 1);
  set("lampCounts", glm::ivec2(gates, count));
  setAll("lampPlaces", std::span(places).first(count));
  setAll("lampLights", std::span(lights).first(count));
  setAll("lampAims", std::span(aims).first(count));
  if (gates == 0) return;
  setAll("gateFrames", std::span(frames).first(gates));
  setAll("gateLamps", std::span(behind).first(gates));
  setAll("gateBlocks", std::span(blocks).first(gates));
}

void SurfaceShader::setBeams(const InstanceLight& chosen, const glm::dmat4& fromFocus, const ViewLight& light) const {
  std::array<glm::mat4, kMax.beams> frames;
  std::array<glm::vec3, kMax.beams> tiles;
  std::array<glm::vec4, kMax.beams> planes;
  std::array<glm::vec4, kMax.beams> suns;
  std::array<glm::vec3, kMax.beams> lights;
  GLsizei count = 0;
  for (const auto& [beam, tile] : chosen.beams) {
    tiles[count] = glm::vec3(glm::vec2(tile) + 0.5F, 0.5F) / float{kBeamTiles};
    frames[count] = beam->frame.toMap * fromFocus;
    planes[count] = beam->gate.front() * fromFocus;
    suns[count] = glm::vec4(beam->sun.direction,
                            liftFor(beam->frame, light.shadows->beamMaps->size().y / kBeamTiles, *light.effort));
    lights[count++] = beam->sun.light;
  }
  count = std::max(count, 1);
  set("beamCount", count);
  setAll("beamTiles", std::span(tiles).first(count));
  setAll("beamFrames", std::span(frames).first(count));
  setAll("beamPlanes", std::span(planes).first(count));
  setAll("beamSuns", std::span(suns).first(count));
  setAll("beamLights", std::span(lights).first(count));
}

void SurfaceShader::setSpills(const InstanceLight& chosen, const glm::dmat4& fromFocus) const {
  std::array<glm::mat3x4, kMax.spills> frames;
  std::array<glm::vec3, kMax.spills> sizes;
  std::array<glm::vec3, kMax.spills> lights;
  GLsizei count = 0;
  for (const PortalAmbient* spill : chosen.spills) {
    frames[count] = planesOf(spill->gate.frame * fromFocus);
    sizes[count] = glm::vec3(spill->gate.half, 1 / spill->reach);
    lights[count++] = spill->surplus;
  }
  count = std::max(count, 1);
  set("spillCount", count);
  setAll("spillFrames", std::span(frames).first(count));
  setAll("spillSizes", std::span(sizes).first(count));
  setAll("spillLights", std::span(lights).first(count));
}

void SurfaceShader::setMaterial(const Material& material, bool isRuled, const QualitySettings& effort,
                                GpuResourceCache& copies) const {
  set("baseColor", glm::vec4(toUnit(material.color), material.opacity));
  set("finish",
      glm::vec3(material.roughness, material.metalness, material.blend == Blend::cutout ? material.cutoff : -1));
  set("emission", material.emission);
  set("blending", glm::vec3(material.showsThrough(), material.blend != Blend::additive, isRuled));
  if (!includes(features_, kColorMap)) return;
  set("mapping", material.mapping);
  copies.bind(kColorUnit, material.texture, effort);
  set("mapStrengths", glm::vec2(material.normalStrength, material.occlusionStrength));
  if (includes(features_, kNormalMap)) copies.bind(kNormalUnit, material.normalMap, effort);
  if (!includes(features_, kEveryMap)) return;
  copies.bind(kFinishUnit, material.metallicRoughnessMap, effort);
  copies.bind(kEmissionUnit, material.emissionMap, effort);
  copies.bind(kOcclusionUnit, material.occlusionMap, effort);
  set("usesSecondUv", glm::vec4(material.normalMap.usesSecondUv, material.metallicRoughnessMap.usesSecondUv,
                                material.emissionMap.usesSecondUv, material.occlusionMap.usesSecondUv));
}

void SurfaceShader::setEffects(const Material& material, const Mesh& mesh, const View& view, double seconds) const {
  // Floats would get too coarse, so an effect leaps once in about an hour.
  const auto time = static_cast<float>(glm::mod(seconds, 4096.0));
  if (const auto& mist = material.fogLayers) {
    set("mistBox", glm::vec4(mist->half, 1 / std::max(mist->border, 1e-4F), 1 / mist->size));
    set("mistFlow", glm::vec3(mist->drift, glm::length(mist->drift) * 0.5F) * (time / mist->size));
  } else if (const auto& figures = material.particles) {
    const ViewCamera& lens = view.camera;
    set("viewer", lens.orthographic() ? glm::vec4(-lens.sightTo({}), 0) : glm::vec4(lens.eye() - view.anchor, 1));
    set("figure", glm::vec4(figures->size, figures->rise, figures->wobble));
    set("cradle", glm::vec4(mesh.high - mesh.low, time / figures->life));
    set("hasPicture", material.texture.image ? 1.0F : 0.0F);
  } else if (const auto& motion = material.motion) {
    set("sway", glm::vec4(motion->amount, motion->isWaves));
    set("swayField",
        glm::vec4(1 / motion->size, time * motion->speed, mesh.low.y, 1 / std::max(mesh.high.y - mesh.low.y, 1e-9)));
    set("swayWeight", glm::vec4(glm::equal(glm::ivec4(0, 1, 2, 3), glm::ivec4(static_cast<int>(motion->weight)))));
  }
}

void setFog(const ShaderProgram& program, const Space& space, const View& view, const glm::dvec3& origin) {
  const HalfSpace& start = view.frustum.front();
  program.set("fog", glm::vec4(toUnit(space.fog.color), hasFog(space, view) ? space.fog.density : 0));
  program.set("fogStart", glm::vec4(glm::dvec3(start), signedDistance(start, origin)));
  program.set("fogRise",
              glm::vec4(glm::dvec4(space.up, glm::dot(space.up, origin) - space.fog.base) * space.fog.thinning));
}

}  // namespace limen::renderer
