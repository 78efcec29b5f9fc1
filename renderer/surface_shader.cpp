#include "renderer/surface_shader.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limen::render {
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
};
constexpr std::array kDefinitions{"LIT",          "SHADED", "COLOR_MAP", "NORMAL_MAP", "EVERY_MAP",
                                  "CUTOUT",       "GLOSSY", "RULED",     "FOG",        "SHADOWS",
                                  "SOFT_SHADOWS", "LAMPS",  "GATES",     "SPILLS",     "BEAMS"};
constexpr const Effort& kMost = kEfforts.back();
/// With room for a dark one in each of the two lists.
constexpr std::size_t kLampPlaces = kMost.lamps + 2;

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
  define("MOST_GATES", kMost.gates);
  define("MOST_BEAMS", kMost.beams);
  define("MOST_SPILLS", kMost.spills);
  return text;
}

/// How far off its surface a point is looked up in a map, so that the texels around it do not shade it.
float liftFor(const SunFrame& frame, int side, const Effort& effort) {
  return static_cast<float>(frame.width / side * (effort.softShadows ? 2.3 : 1.5));
}

/// The three planes that give a point's coordinates in a frame.
glm::mat3x4 planesOf(const glm::dmat4& frame) { return {glm::transpose(glm::mat4(frame))}; }

bool reaches(const Lamp& lamp, const Extent& extent) {
  if (glm::distance(extent.nearestTo(lamp.light.position), lamp.light.position) >= lamp.light.range) return false;
  return !lamp.gate || lamp.isBlocked || extent.reachesInto(advanced(lamp.gate->front(), kFlushDepth));
}

/// Whether the lamp's gate makes a difference to what lies in the box.
bool isGated(const Lamp& lamp, const Extent& extent) {
  return lamp.gate && (!lamp.isBlocked || extent.reachesInto(advanced(lamp.gate->front(), 2 * kFlushDepth)));
}

}  // namespace

void chooseLight(const ViewLight& light, std::span<const Lamp* const> lamps, const Extent& extent,
                 InstanceLight& chosen) {
  const Effort& effort = *light.effort;
  std::vector<std::pair<double, const Lamp*>> ranked;
  const glm::dvec3 seen = extent.nearestTo(light.site->focus);
  for (const Lamp* lamp : lamps) {
    if (!reaches(*lamp, extent)) continue;
    ranked.emplace_back(glm::distance(lamp->light.position, seen) / std::sqrt(lamp->light.intensity), lamp);
  }
  std::ranges::sort(ranked);
  chosen.lamps.clear();
  chosen.gates = 0;
  for (const auto& [rank, lamp] : ranked) {
    if (chosen.lamps.size() == effort.lamps) break;
    if (isGated(*lamp, extent) && chosen.gates < effort.gates) {
      chosen.lamps.insert(chosen.lamps.begin() + chosen.gates++, lamp);
    } else if (lamp->isBlocked) {
      chosen.lamps.push_back(lamp);
    }
  }
  chosen.beams.clear();
  for (const auto& [beam, tile] : light.shadows->beams) {
    const bool isHit =
        extent.reachesInto(advanced(beam->gate.front(), kFlushDepth)) && extent.showsIn(beam->frame.toMap);
    if (isHit && chosen.beams.size() < effort.beams) chosen.beams.emplace_back(beam, tile);
  }
  chosen.spills.clear();
  for (const Spill& spill : light.site->spills) {
    const Gate& gate = spill.gate;
    const bool isNear =
        glm::distance(extent.nearestTo(gate.centre), gate.centre) < spill.reach + glm::length(gate.half);
    if (isNear && chosen.spills.size() < effort.spills && extent.reachesInto(advanced(gate.front(), kFlushDepth))) {
      chosen.spills.push_back(&spill);
    }
  }
}

SurfaceShader::Features SurfaceShader::featuresOf(const Scene& scene, const Frame& frame) {
  Features features = frame.ruling == Ruling::none ? 0U : kRuled;
  if (effortOf(frame.quality).softShadows) features |= kSoftShadows;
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
  const bool isBumpy = material.normalMap.image && light.effort->fineSurfaces;
  const Features rich = (features & ~kRuled) | kColorMap | kGlossy | (light.effort->fineSurfaces ? kNormalMap : 0U);
  if (material.finishMap.image || material.emissionMap.image || material.blend == Blend::cutout)
    return rich | kEveryMap | kCutout;
  if (material.roughness < 1 || isBumpy) return rich;
  const bool hasSunAlone = chosen.lamps.empty() && chosen.beams.empty() && chosen.spills.empty();
  const Features matt = hasSunAlone ? features & ~(kLamps | kGates | kSpills | kBeams) : features;
  return material.texture.image ? (matt & ~kRuled) | kColorMap : matt;
}

SurfaceShader::Features SurfaceShader::everyFeature() { return (1 << kDefinitions.size()) - 1; }

SurfaceShader::SurfaceShader(Features features)
    : MeshProgram({"mesh.glsl", "surface.vert"}, {"fog.glsl", "light.glsl", "surface.frag"}, definitionsOf(features)),
      features_(features) {
  if (!error().empty()) return;
  use();
  int unit = kColorUnit;
  for (const char* name : {"colorMap", "normalMap", "finishMap", "emissionMap", "outlines", "sunMap", "beamMaps"}) {
    glUniform1i(uniform(name), unit++);
  }
}

void SurfaceShader::setView(const ViewLight& light) {
  if (std::exchange(viewNumber_, light.number) == light.number) return;
  const Site& site = *light.site;
  const Lens& lens = light.view->lens;
  const glm::dvec4 eye =
      lens.orthographic() ? glm::dvec4(-lens.sightTo({}), 0) : glm::dvec4(lens.eye() - site.focus, 1);
  setUniform(uniform("eye"), glm::vec4(eye / glm::length(eye)));
  setUniform(uniform("up"), glm::vec3(light.up));
  setUniform(uniform("ambient"), light.space->ambient);
  setUniform(uniform("sun"), glm::vec3(site.sun.direction));
  setUniform(uniform("sunLight"), site.sun.light);
  if (includes(features_, kFog)) setFog(*this, *light.space, *light.view, site.focus);
  if (!includes(features_, kShadows)) return;
  const SunFrame near = site.cascades.empty() ? SunFrame() : site.cascades.front();
  const SunFrame far = site.cascades.empty() ? SunFrame() : site.cascades.back();
  const std::array cascades{glm::mat4(glm::translate(near.toMap, site.focus)),
                            glm::mat4(glm::translate(far.toMap, site.focus))};
  glUniformMatrix4fv(uniform("sunCascades"), 2, GL_FALSE, &cascades[0][0].x);
  const int side = light.shadows->sun->size().y;
  setUniform(uniform("sunLifts"), glm::vec2(liftFor(near, side, *light.effort), liftFor(far, side, *light.effort)));
}

void SurfaceShader::setInstance(const Instance& instance, const ViewLight& light, const InstanceLight& chosen,
                                const Scene& scene, OutlineMasks& masks) const {
  const glm::dvec3& focus = light.site->focus;
  setUniform(pose_, glm::mat4(glm::translate(glm::dmat4(1), -focus) * instance.pose));
  const glm::dmat3 axes(instance.pose);
  setUniform(normalPose_, glm::mat3(glm::transpose(glm::inverse(axes)) * glm::length(axes[0])));
  const glm::dmat4 fromFocus = glm::translate(glm::dmat4(1), focus);
  if (includes(features_, kLamps)) setLamps(chosen, fromFocus, scene, masks);
  if (includes(features_, kBeams)) setBeams(chosen, fromFocus, light);
  if (includes(features_, kSpills)) setSpills(chosen, fromFocus);
}

void SurfaceShader::setLamps(const InstanceLight& chosen, const glm::dmat4& fromFocus, const Scene& scene,
                             OutlineMasks& masks) const {
  std::array<glm::vec4, kLampPlaces> places;
  std::array<glm::vec4, kLampPlaces> lights;
  std::array<glm::vec4, kLampPlaces> aims;
  std::array<glm::mat3x4, kMost.gates> frames;
  std::array<glm::vec4, kMost.gates> behind;
  std::array<float, kMost.gates> blocks{};
  behind[0].z = -1;
  const std::size_t dark = includes(features_, kGates) && chosen.gates == 0 ? 1 : 0;
  for (std::size_t index = dark; index < dark + chosen.lamps.size(); ++index) {
    const auto& [light, gate, isBlocked] = *chosen.lamps[index - dark];
    places[index] = glm::vec4(light.position - glm::dvec3(fromFocus[3]), 1 / (light.range * light.range));
    lights[index] = glm::vec4(lightOf(light.color) * static_cast<float>(light.intensity),
                              1 / std::max(light.innerCosine - light.outerCosine, 1e-5));
    aims[index] = glm::vec4(light.aim, light.outerCosine);
    if (index >= chosen.gates) continue;
    const glm::dmat4 frame = OutlineMasks::frameOf(*gate);
    frames[index] = planesOf(frame * fromFocus);
    behind[index] = frame * glm::dvec4(light.position, 1);
    behind[index].z = std::min(behind[index].z, -1e-5F);
    behind[index].w = masks.layerOf(scene.portals[gate->portal].outline);
    blocks[index] = isBlocked ? 1 : 0;
  }
  const auto gates = static_cast<GLsizei>(dark + chosen.gates);
  const auto count = std::max(static_cast<GLsizei>(dark + chosen.lamps.size()), gates + 1);
  glUniform2i(uniform("lampCounts"), gates, count);
  glUniform4fv(uniform("lampPlaces"), count, &places[0].x);
  glUniform4fv(uniform("lampLights"), count, &lights[0].x);
  glUniform4fv(uniform("lampAims"), count, &aims[0].x);
  if (gates == 0) return;
  glUniformMatrix3x4fv(uniform("gateFrames"), gates, GL_FALSE, &frames[0][0].x);
  glUniform4fv(uniform("gateLamps"), gates, &behind[0].x);
  glUniform1fv(uniform("gateBlocks"), gates, blocks.data());
}

void SurfaceShader::setBeams(const InstanceLight& chosen, const glm::dmat4& fromFocus, const ViewLight& light) const {
  std::array<glm::mat4, kMost.beams> frames;
  std::array<glm::vec3, kMost.beams> tiles;
  std::array<glm::vec4, kMost.beams> planes;
  std::array<glm::vec4, kMost.beams> suns;
  std::array<glm::vec3, kMost.beams> lights;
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
  glUniform1i(uniform("beamCount"), count);
  glUniform3fv(uniform("beamTiles"), count, &tiles[0].x);
  glUniformMatrix4fv(uniform("beamFrames"), count, GL_FALSE, &frames[0][0].x);
  glUniform4fv(uniform("beamPlanes"), count, &planes[0].x);
  glUniform4fv(uniform("beamSuns"), count, &suns[0].x);
  glUniform3fv(uniform("beamLights"), count, &lights[0].x);
}

void SurfaceShader::setSpills(const InstanceLight& chosen, const glm::dmat4& fromFocus) const {
  std::array<glm::mat3x4, kMost.spills> frames;
  std::array<glm::vec3, kMost.spills> sizes;
  std::array<glm::vec3, kMost.spills> lights;
  GLsizei count = 0;
  for (const Spill* spill : chosen.spills) {
    frames[count] = planesOf(spill->gate.frame * fromFocus);
    sizes[count] = glm::vec3(spill->gate.half, 1 / spill->reach);
    lights[count++] = spill->surplus;
  }
  count = std::max(count, 1);
  glUniform1i(uniform("spillCount"), count);
  glUniformMatrix3x4fv(uniform("spillFrames"), count, GL_FALSE, &frames[0][0].x);
  glUniform3fv(uniform("spillSizes"), count, &sizes[0].x);
  glUniform3fv(uniform("spillLights"), count, &lights[0].x);
}

void SurfaceShader::setMaterial(const Material& material, bool isRuled, const Effort& effort, Copies& copies) const {
  setColor({toUnit(material.color), material.opacity});
  setUniform(finish_,
             glm::vec3(material.roughness, material.metalness, material.blend == Blend::cutout ? material.cutoff : -1));
  setUniform(emission_, material.emission);
  setUniform(blending_, glm::vec3(material.showsThrough(), material.blend != Blend::additive, isRuled));
  if (!includes(features_, kColorMap)) return;
  map(material);
  copies.bind(kColorUnit, material.texture, effort);
  if (includes(features_, kNormalMap)) copies.bind(kNormalUnit, material.normalMap, effort);
  if (!includes(features_, kEveryMap)) return;
  copies.bind(kFinishUnit, material.finishMap, effort);
  copies.bind(kEmissionUnit, material.emissionMap, effort);
}

void setFog(const Program& program, const Space& space, const View& view, const glm::dvec3& origin) {
  const HalfSpace& start = view.frustum.front();
  setUniform(program.uniform("fog"), glm::vec4(toUnit(space.fog.color), hasFog(space, view) ? space.fog.density : 0));
  setUniform(program.uniform("fogStart"), glm::vec4(glm::dvec3(start), heightAbove(start, origin)));
  setUniform(program.uniform("fogRise"),
             glm::vec4(glm::dvec4(space.up, glm::dot(space.up, origin) - space.fog.base) * space.fog.thinning));
}

}  // namespace limen::render
