// Checks that a seamless portal cannot be noticed: rays from in front of it must see the same with it and without it.
#include "editor/checks/checks.h"
#include "editor/edits/grouping.h"
#include "editor/edits/prefabs/member_edits.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/face_styles.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/raycast.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/scene/render_conversion.h"

namespace limen::checks {
namespace {

/// The rays pass through a grid of this many points each way on the opening, from several eyes.
constexpr int kSeamGridSize = 12;
constexpr std::size_t kMaxSeamProblems = 5;
/// In metres, or as a fraction of the distance if that is more.
constexpr double kSeamDistanceTolerance = 0.005;
/// Of the light that lights a white surface fully.
constexpr double kSeamLightTolerance = 0.02;

/// What a ray ends on. Its warp starts at the portal's own space.
struct Sight {
  PortalPath path;
  std::optional<RayHit> hit;
  double distance = 0;  ///< as it appears from the portal's space
};

struct SeamDifference {
  Ref ref;
  std::string detail;
};

class SeamCheck {
 public:
  SeamCheck(const Geometry& geometry, const Portal& portal, const Portal& exit)
      : geometry_(geometry), level_(geometry.level()), portal_(portal), exit_(exit) {
    level_.lights.forEach([&](const Light& light) {
      if (!isAbsent(level_, light)) lights_[light.space].push_back(&light);
    });
  }

  void run(Problems& problems) {
    for (const Ray& ray : rays()) compare(ray);
    for (const SeamDifference& difference :
         std::span(differences_).first(std::min(differences_.size(), kMaxSeamProblems))) {
      const Entry& entry = *findEntry(level_, difference.ref);
      problems.push_back({Severity::warning, "visible-seam", difference.ref, entry.id,
                          kindNameOf(difference.ref.kind, entry) + (" " + inQuotes(entry.id)) +
                              " gives away the seamless portal " + inQuotes(portal_.id) + ": " + difference.detail,
                          fixFor(difference.ref)});
    }
  }

 private:
  /// Reverts the overrides that set a member apart, or adds an entry to the prefab of the room that it stands in.
  Fix fixFor(const Ref& ref) const {
    const PlacedEntry* entry = findPlaced(level_, ref);
    if (!entry || ref.kind == Kind::portal) return {};
    Selection chain{ref};
    for (const Group* group : ancestorGroups(level_, *entry)) chain.push_back(refOf(*group));
    std::vector<OverriddenKey> keys = overriddenKeysOf(level_, chain);
    std::erase_if(keys, [&](const OverriddenKey& one) {
      return std::ranges::count(chain, one.copy) == 0 || isPerInstanceKey(one.key) || one.key == "only";
    });
    if (!keys.empty())
      return {"Revert Overrides", [keys](Level& fixed) { std::ignore = revertOverrides(fixed, keys); }};
    for (const Object* room : geometry_.objectsIn(entry->space, {entry->position, entry->position})) {
      if (!room->isRoom() || room->owner.empty() || isMemberOf(level_, *entry, room->owner)) continue;
      const auto add = [outermost = outermostOf(level_, chain), instance = Ref{Kind::group, room->owner}](
                           Level& fixed) { std::ignore = reparent(fixed, outermost, instance); };
      return {"Add to Prefab", add};
    }
    return {};
  }

  /// Each starts on the opening. Small things slip between the grid's rays, so others are aimed at what is near.
  std::vector<Ray> rays() const {
    const glm::dmat4 pose = poseOf(portal_);
    const Polygon opening = openingOf(portal_);
    std::vector<glm::dvec3> eyes;
    for (const glm::dvec3& eye : {glm::dvec3(0, 0, 1.5), {0.37, 0.11, 0.3}, {-0.37, -0.13, 0.3}}) {
      eyes.push_back(transformPoint(pose, eye * glm::dvec3(portal_.size, portal_.size.y)));
      if (portal_.twoSided) eyes.push_back(transformPoint(pose, -eye * glm::dvec3(portal_.size, portal_.size.y)));
    }
    std::vector<glm::dvec3> targets = nearbyCentres();
    for (int index = 0; index < kSeamGridSize * kSeamGridSize; ++index) {
      const glm::dvec2 cell =
          (glm::dvec2(index % kSeamGridSize, std::floor(static_cast<double>(index) / kSeamGridSize)) + 0.47) /
              static_cast<double>(kSeamGridSize) -
          0.5;
      targets.push_back(transformPoint(pose, {cell * portal_.size, 0}));
    }
    std::vector<Ray> rays;
    for (const glm::dvec3& eye : eyes) {
      for (const glm::dvec3& target : targets) {
        const Ray ray{eye, glm::normalize(target - eye)};
        const std::optional<double> distance = distanceTo(ray, opening.plane);
        if (distance && projectsInside(opening, ray.at(*distance)))
          rays.push_back({ray.at(*distance + 2 * kFlushTolerance), ray.direction});
      }
    }
    return rays;
  }

  /// Of the objects around both ends, in the portal's space.
  std::vector<glm::dvec3> nearbyCentres() const {
    constexpr std::size_t kMaxTargets = 500;
    std::vector<glm::dvec3> centres;
    for (const Portal* end : {&portal_, &exit_}) {
      const glm::dmat4 back = end == &portal_ ? glm::dmat4(1) : glm::inverse(warpOf(portal_, exit_));
      for (const Object* object :
           geometry_.objectsIn(end->space, Aabb{end->position, end->position}.grown(20 * end->size.y)))
        centres.push_back(transformPoint(back, boundsOf(*object).centre()) + 0.0013);
    }
    std::ranges::sort(centres, {}, [&](const glm::dvec3& centre) { return glm::distance(centre, portal_.position); });
    centres.resize(std::min(centres.size(), kMaxTargets));
    return centres;
  }

  Sight sightAlong(const Ray& ray, const PortalPath& start) const {
    const RaycastOptions options{[&](const Ref& /*ref*/, const SpaceEntry& entry) { return isAbsent(level_, entry); }};
    const RaycastResult result = raycast(geometry_, start.space, transformed(ray, start.warp), options);
    Sight sight{result.segments.back().path, result.hit, std::numeric_limits<double>::infinity()};
    sight.path.warp *= start.warp;
    if (result.hit)
      sight.distance = glm::distance(ray.origin, transformPoint(glm::inverse(sight.path.warp), result.hit->point));
    return sight;
  }

  void report(const Ref& ref, const std::string& detail) {
    if (std::ranges::count(differences_, ref, &SeamDifference::ref) == 0) differences_.push_back({ref, detail});
  }

  void compare(const Ray& ray) {
    PortalPath through{portal_.space};
    through.enter(portal_, exit_);
    const Sight with = sightAlong(ray, through);
    const Sight without = sightAlong(ray, {portal_.space});
    const double nearest = std::min(with.distance, without.distance);
    if (std::abs(with.distance - without.distance) > kSeamDistanceTolerance * std::max(1.0, nearest / 10)) {
      const bool isWith = with.distance < without.distance;
      const Ref& nearer = (isWith ? with : without).hit->entry;
      // A ray ends on a working portal only at the depth limit, which the seam itself counts toward.
      if (nearer.kind == Kind::portal && geometry_.effectiveExitOf(*level_.portals.find(nearer.key))) return;
      return report(nearer, isWith ? "it is seen only through the portal" : "it is seen only without the portal");
    }
    compareSpaces(with, without);
    if (!with.hit) return;
    compareSurfaces(with, without);
    compareLamps(with, without);
  }

  void compareSpaces(const Sight& with, const Sight& without) {
    const Space& one = *level_.spaces.find(with.path.space);
    const Space& other = *level_.spaces.find(without.path.space);
    const auto sunOf = [](const Space& space, const Sight& sight) {
      renderer::Space environment;
      scene::setEnvironment(environment, space);
      return environment.sun.direction * rotationOf(sight.path.warp) * space.sun.intensity;
    };
    const auto isSunlit = [&](const Space& space, const Sight& sight) {
      if (!sight.hit || space.sun.intensity <= 0) return false;
      const glm::dvec3 toSun = rotationOf(sight.path.warp) * glm::normalize(sunOf(space, sight));
      const Ray ray{sight.hit->point + sight.hit->normal * kFlushTolerance, toSun};
      return glm::dot(toSun, sight.hit->normal) > 0 && (!space.sun.shadows || !raycast(geometry_, space.id, ray).hit);
    };
    const bool sunDiffers = glm::distance(sunOf(one, with), sunOf(other, without)) > kSeamLightTolerance ||
                            one.sun.color != other.sun.color || one.sun.shadows != other.sun.shadows;
    const char* what = one.fog != other.fog           ? "fog"
                       : !with.hit                    ? (one.sky != other.sky ? "sky" : nullptr)
                       : one.ambient != other.ambient ? "ambient light"
                       : sunDiffers && (isSunlit(one, with) || isSunlit(other, without)) ? "sun"
                                                                                         : nullptr;
    if (what) report(refOf(one), std::string("its ") + what + " does not match that of " + inQuotes(other.id));
  }

  struct Surface {
    Material material;
    glm::dvec2 uv{0};  ///< in repeats of its texture
  };

  Surface surfaceAt(const RayHit& hit) const {
    Surface surface;
    if (hit.entry.kind == Kind::portal) {
      surface.material.color = level_.portals.find(hit.entry.key)->color;
      return surface;
    }
    const Object& object = *level_.objects.find(hit.entry.key);
    const glm::dmat4 toLocal = glm::inverse(poseOf(object));
    const glm::dvec3 point = transformPoint(toLocal, hit.point);
    Polygon face{Plane::through(point, transformVector(toLocal, hit.normal)), {point}};
    face.face = hit.face;
    face.curved = hit.isCurved;
    const FaceStyle style =
        object.shape() == Shape::mesh ? FaceStyle{object.material()} : FaceStyler(geometry_, object).styleOf(face);
    if (const Material* material = level_.materials.find(style.material)) surface.material = *material;
    // Two materials that differ only in name look the same.
    static_cast<Entry&>(surface.material) = {.id = object.shape() == Shape::mesh ? object.file().path : ""};
    surface.material.takesPortals = false;
    if (hit.isCurved || object.shape() == Shape::mesh || !isTextured(level_, style.material)) return surface;
    const bool isLocal = object.body() || geometry_.movesInPlay(object.id);
    const glm::dvec2 metres = style.uv  ? style.uv->at(point)
                              : isLocal ? planarUvAxes(face.plane.normal).at(point)
                                        : planarUvAxes(hit.normal).at(hit.point);
    surface.uv = matrixOf(surface.material.mapping) * glm::dvec3(metres, 1);
    return surface;
  }

  void compareSurfaces(const Sight& with, const Sight& without) {
    // A ray that meets an edge may be given either face.
    if (glm::distance(with.hit->normal * rotationOf(with.path.warp),
                      without.hit->normal * rotationOf(without.path.warp)) > 0.01)
      return;
    const Surface one = surfaceAt(*with.hit);
    const Surface other = surfaceAt(*without.hit);
    const glm::dvec2 shift = one.uv - other.uv;
    if (one.material != other.material) {
      report(with.hit->entry, "its material does not match that of " + inQuotes(without.hit->entry.key));
    } else if (glm::length(shift - glm::round(shift)) > 0.01) {
      report(with.hit->entry, "its texture is not aligned like that of " + inQuotes(without.hit->entry.key));
    }
  }

  /// Roughly what a lamp adds at a hit.
  static glm::dvec3 lightFrom(const Light& light, const RayHit& hit) {
    const glm::dvec3 toLight = light.position - hit.point;
    const double distance = std::max(glm::length(toLight), 0.1);
    const bool isInCone =
        light.type == LightType::point ||
        glm::dot(toLight / distance, rotationMatrix(light.rotation)[2]) > std::cos(glm::radians(light.angle / 2));
    if (!isInCone || distance >= light.range) return {};
    return glm::dvec3(scene::rgbOf(light.color)) / 255.0 * light.intensity *
           std::max(glm::dot(toLight / distance, hit.normal), 0.0) * (1 - distance / light.range) /
           (distance * distance);
  }

  /// Each lamp that reaches one of the hits must have a lamp that gives the other hit the same light.
  void compareLamps(const Sight& with, const Sight& without) {
    struct Lamp {
      const Light* light;
      glm::dvec3 amount;
    };
    const auto lampsAt = [&](const Sight& sight) {
      std::vector<Lamp> lamps;
      for (const Light* light : lights_[sight.path.space]) {
        const glm::dvec3 amount = lightFrom(*light, *sight.hit);
        if (glm::length(amount) > kSeamLightTolerance) lamps.push_back({light, amount});
      }
      return lamps;
    };
    for (const auto& [one, other] : {std::pair(&with, &without), std::pair(&without, &with)}) {
      for (const Lamp& lamp : lampsAt(*one)) {
        const auto matches = [&](const Light* light) {
          return glm::distance(lightFrom(*light, *other->hit), lamp.amount) <
                 kSeamLightTolerance / 2 + 0.02 * glm::length(lamp.amount);
        };
        const Ray toLamp{one->hit->point + one->hit->normal * kFlushTolerance,
                         glm::normalize(lamp.light->position - one->hit->point)};
        if (std::ranges::any_of(lights_[other->path.space], matches) ||
            raycast(geometry_, one->path.space, toLamp, {.throughPortals = false}).segments[0].to <
                glm::distance(lamp.light->position, toLamp.origin))
          continue;
        report(refOf(*lamp.light),
               one == &with ? "it has no match without the portal" : "it has no match through the portal");
      }
    }
  }

  const Geometry& geometry_;
  const Level& level_;
  const Portal& portal_;
  const Portal& exit_;
  std::map<Id, std::vector<const Light*>> lights_;  // by space
  std::vector<SeamDifference> differences_;
};

}  // namespace

void checkSeams(const Reachability& reachability, Problems& problems) {
  const Level& level = reachability.level();
  Problems found;
  for (const Portal* portal : level.portals.inOrder()) {
    if (const Portal* exit = portal->isSeamless ? exitOf(level, *portal) : nullptr)
      SeamCheck(reachability.geometry(), *portal, *exit).run(found);
  }
  // Both ends of a seam may see the same entry.
  std::set<Ref> reported;
  std::ranges::copy_if(found, std::back_inserter(problems),
                       [&](const Problem& problem) { return reported.insert(problem.ref).second; });
}

}  // namespace limen::checks
