#include "editor/bake/path_tracer.h"

#include <numbers>

#include "renderer/core/clipping.h"
#include "renderer/planning/quality.h"

namespace limen::bake {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr int kMaxBounces = 40;
constexpr int kMaxPortalsPerRay = 16;
constexpr int kLightSamples = 2;
constexpr std::size_t kMaxLightsWithoutBvh = 16;
/// The ambient light from below the horizon, as in shaders/indirect_light.glsl.
constexpr glm::vec3 kSkyBelow{0.55, 0.52, 0.49};

/// Cosine-weighted, with the orthonormal basis of Duff et al.
glm::vec3 hemisphereDirection(const glm::vec3& normal, const glm::vec2& sample) {
  const float sign = std::copysign(1.0F, normal.z);
  const float a = -1 / (sign + normal.z);
  const float b = normal.x * normal.y * a;
  const glm::vec3 first(1 + sign * normal.x * normal.x * a, sign * b, -sign * normal.x);
  const glm::vec3 second(b, sign + normal.y * normal.y * a, -normal.y);
  const float angle = 2 * kPi * sample.y;
  return (first * std::cos(angle) + second * std::sin(angle)) * std::sqrt(sample.x) +
         normal * std::sqrt(1.0001F - sample.x);
}

/// Calls `visit(index)` at least for each of the BVH's boxes that contains the point.
template <class Visit>
void forEachNear(const renderer::DynamicBvh& bvh, std::size_t count, const glm::dvec3& point, const Visit& visit) {
  if (count > kMaxLightsWithoutBvh)
    return bvh.query([&](const Aabb& box) { return box.contains(point); }, std::cref(visit));
  for (int index = 0; index < static_cast<int>(count); ++index) visit(index);
}

/// How likely it is to be chosen at this point, relative to the others.
float weightOf(const EmissiveSurface& emitter, const glm::vec3& point) {
  const float squared = glm::dot(emitter.centre - point, emitter.centre - point);
  return squared < emitter.range * emitter.range ? emitter.power / (squared + emitter.radius * emitter.radius) : 0;
}

/// Per steradian, for a point of the emitter at this distance that is turned by this cosine.
float emitterPdf(const EmissiveSurface& emitter, const glm::vec3& from, float totalWeight, float distance,
                 float cosine) {
  return weightOf(emitter, from) / totalWeight * distance * distance / (cosine * emitter.cumulativeAreas.back());
}

}  // namespace

PathTracer::PathTracer(const RayScene& rays) : rays_(rays), spaces_(rays.scene().spaces.size()) {
  renderer::VirtualLightCache virtualLights;
  for (SpaceIndex index = 0; index < std::ssize(spaces_); ++index) {
    SpaceLighting& space = spaces_[index];
    const Lattice& lattice = rays.scene().spaces[index].lattice;
    space.wrapFade = {rays.scene().spaces[index], {}};
    const renderer::SpaceLights& originals =
        virtualLights.lightsIn(rays.scene(), index, renderer::kQualitySettings.back().lightPortalDepth);
    space.lights.lights = renderer::lightsNear(originals, lattice, lattice.cellBounds(originals.bvh.bounds()));
    for (const renderer::VirtualLight& light : space.lights.lights) {
      space.lights.bvh.put(static_cast<int>(space.isEnclosed.size()), light.bounds);
      const renderer::LightPathStep last =
          light.path.empty() ? renderer::LightPathStep{.exitSpace = index} : light.path.back();
      const BakeRay up{last.exitSpace, transformPoint(last.warp, light.position), {0.36, 0.8, 0.48}};
      const std::optional<SurfaceHit> hit = rays.intersect(up);
      space.isEnclosed.push_back(!light.isSun && hit && hit->isBackFace);
    }
    space.lights.bvh.rebuildIfNeeded();
    const std::vector<EmissiveSurface>& emitters = rays.emittersOf(index);
    for (int emitter = 0; emitter < std::ssize(emitters); ++emitter) {
      const EmissiveSurface& surface = emitters[emitter];
      space.emitterBvh.put(emitter, Aabb{surface.centre, surface.centre}.grown(surface.range));
    }
    space.emitterBvh.rebuildIfNeeded();
  }
}

PathSample PathTracer::trace(ShadingPoint point, glm::vec2 direction, Random& random) const {
  PathSample sample;
  glm::vec3 throughput(1);
  for (int bounce = 0; bounce < kMaxBounces; ++bounce) {
    const EmitterSample emitted = sampleEmitters(point, random);
    sample.light += throughput * emitted.light;

    BakeRay ray{point.space, point.position, glm::normalize(hemisphereDirection(point.normal, direction))};
    std::optional<SurfaceHit> hit = rays_.intersect(ray);
    if (bounce == 0 && hit) sample.firstDistance = hit->distance;
    int portals = 0;
    for (; hit && !hit->surface; ++portals) {
      if (portals == kMaxPortalsPerRay || rays_.scene().portals[hit->portal].exitSpace == renderer::kNone)
        return sample;
      throughput *= renderer::toLinear(rays_.scene().portals[hit->portal].tint);
      ray = rays_.throughPortal(ray, *hit);
      hit = rays_.intersect(ray);
    }
    // A distant copy lets the sky's light through as far as it is seen to fade.
    const double fade = hit ? spaces_[ray.space].wrapFade.amountAt(ray.direction * hit->distance) : 0;
    if (!hit || (fade > 0 && random.next() < fade)) {
      const renderer::Space& space = rays_.scene().spaces[ray.space];
      sample.light +=
          throughput * space.ambient * (glm::dot(ray.direction, glm::vec3(space.up)) >= 0 ? glm::vec3(1) : kSkyBelow);
      return sample;
    }
    const BakeSurface& surface = *hit->surface;
    if (hit->isBackFace && surface.isSolid) return sample;

    if (surface.emitter != renderer::kNone && !hit->isBackFace) {
      // Multiple importance sampling with sampleEmitters(), which sees no copies and nothing through portals.
      const float ownPdf = glm::dot(point.normal, ray.direction) / kPi;
      const float otherPdf =
          portals > 0 || hit->cellOffset != glm::vec3(0) || emitted.totalWeight == 0
              ? 0
              : emitterPdf(rays_.emittersOf(ray.space)[surface.emitter], point.position, emitted.totalWeight,
                           hit->distance, std::max(-glm::dot(hit->normal, ray.direction), 1e-6F));
      sample.light += throughput * surface.colors.emission * (otherPdf > 0 ? ownPdf / (ownPdf + otherPdf) : 1);
    }
    const glm::vec3 position = ray.origin - hit->cellOffset + ray.direction * hit->distance;
    point = {ray.space, position + hit->normal * (surfaceOffsetAt(position) + 2e-6F * hit->distance), hit->normal};
    throughput *= surface.colors.albedo;
    sample.light += throughput * directLightAt(point, random);

    // Russian roulette.
    const float survival = std::min(2 * std::max({throughput.r, throughput.g, throughput.b}), 1.0F);
    if (random.next() >= survival) break;
    throughput /= survival;
    direction = random.nextPair();
  }
  return sample;
}

glm::vec3 PathTracer::directLightAt(ShadingPoint point, Random& random) const {
  point.position -= rays_.scene().spaces[point.space].lattice.offsetAt(point.position);
  glm::vec3 light(0);
  const renderer::Sun& sun = rays_.scene().spaces[point.space].sun;
  const float sunCosine = glm::dot(point.normal, glm::vec3(sun.direction));
  if (sunCosine > 0 && sun.radiance != glm::vec3(0) &&
      !(sun.shadows && rays_.isOccluded({point.space, point.position, sun.direction})))
    light += sun.radiance * sunCosine;

  struct Candidate {
    int index;
    glm::vec3 direction;
    glm::vec3 light;
  };
  thread_local std::vector<Candidate> candidates;
  candidates.clear();
  float total = 0;
  const renderer::SpaceLights& lights = spaces_[point.space].lights;
  const glm::dvec3 position = point.position;
  const auto consider = [&](int index) {
    const renderer::VirtualLight& source = lights.lights[index];
    const auto isInside = [&](const renderer::HalfSpace& plane) {
      return renderer::signedDistance(plane, position) >= 0;
    };
    if (!source.bounds.contains(position) || !std::ranges::all_of(source.sides, isInside)) return;
    const glm::vec3 direction = source.isSun ? source.rotation[2] : glm::normalize(source.position - position);
    const float strength = glm::dot(point.normal, direction) * static_cast<float>(source.attenuationAt(position));
    if (!(strength > 0) || (!source.path.empty() && !isInside(source.path[0].front))) return;
    candidates.push_back({index, direction, source.radiance * strength});
    total += renderer::luminanceOf(candidates.back().light);
  };
  forEachNear(lights.bvh, lights.lights.size(), position, consider);

  // Systematic sampling: a light that is more than one step of the total is always chosen.
  const float step = candidates.size() > kLightSamples ? total / kLightSamples : 0;
  float untilNext = random.next() * step;
  for (const Candidate& candidate : candidates) {
    const float weight = renderer::luminanceOf(candidate.light);
    const bool isCertain = weight >= step;
    if (!isCertain) {
      untilNext -= weight;
      if (untilNext >= 0) continue;
      untilNext += step;
    }
    if (seesLight(point, candidate.direction, candidate.index))
      light += candidate.light * (isCertain ? 1 : step / weight);
  }
  return light;
}

bool PathTracer::seesLight(const ShadingPoint& point, const glm::vec3& direction, int index) const {
  const renderer::VirtualLight& light = spaces_[point.space].lights.lights[index];
  if (!light.shadows) return true;
  BakeRay ray{point.space, point.position, direction};
  for (const renderer::LightPathStep& step : light.path) {
    const std::optional<SurfaceHit> hit = rays_.intersect(ray);
    if (!hit || hit->portal != step.portal) return false;
    ray = rays_.throughPortal(ray, *hit);
  }
  if (light.isSun) return !rays_.isOccluded(ray);
  const glm::vec3 position =
      light.path.empty() ? light.position : transformPoint(light.path.back().warp, light.position);
  const float offset = surfaceOffsetAt(position);
  const float distance = glm::distance(ray.origin, position) - 4 * offset;
  if (!spaces_[point.space].isEnclosed[index]) return !rays_.isOccluded(ray, distance);
  // As in a shadow map, the solid around the light casts no shadow: the ray may enter one, but not leave it again.
  const std::optional<SurfaceHit> hit = rays_.intersect(ray, std::max(distance, 0.0F));
  if (!hit) return true;
  ray.origin += ray.direction * (hit->distance + offset);
  return hit->surface && !rays_.isOccluded(ray, distance - hit->distance - offset);
}

PathTracer::EmitterSample PathTracer::sampleEmitters(const ShadingPoint& point, Random& random) const {
  const std::vector<EmissiveSurface>& emitters = rays_.emittersOf(point.space);
  if (emitters.empty()) return {};
  // Reservoir sampling.
  EmitterSample sample;
  const EmissiveSurface* chosen = nullptr;
  float choice = random.next();
  const auto consider = [&](int index) {
    const float weight = weightOf(emitters[index], point.position);
    if (!(weight > 0)) return;
    const float chance = weight / (sample.totalWeight += weight);
    if (choice < chance) chosen = &emitters[index];
    choice = choice < chance ? choice / chance : (choice - chance) / (1 - chance);
  };
  forEachNear(spaces_[point.space].emitterBvh, emitters.size(), point.position, consider);
  if (!chosen) return sample;

  const auto& areas = chosen->cumulativeAreas;
  const auto& triangle =
      chosen->triangles[std::ranges::lower_bound(areas, random.next() * areas.back()) - areas.begin()];
  const glm::vec3 target = pointOn(triangle, random.nextPair());
  const float distance = glm::distance(target, point.position);
  const glm::vec3 direction = (target - point.position) / distance;
  const float cosine = glm::dot(point.normal, direction);
  const float emitterCosine = -glm::dot(glm::normalize(normalOf(triangle)), direction);
  if (!(cosine > 0 && emitterCosine > 0) ||
      rays_.isOccluded({point.space, point.position, direction}, distance - surfaceOffsetAt(target) / emitterCosine))
    return sample;
  const float pdf = emitterPdf(*chosen, point.position, sample.totalWeight, distance, emitterCosine);
  // No path hits a surface that lets light through, so such a one has only this way to be counted.
  sample.light = chosen->emission * (cosine / kPi / (pdf + (chosen->blocksLight ? cosine / kPi : 0)));
  return sample;
}

}  // namespace limen::bake
