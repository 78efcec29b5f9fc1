#include "editor/edits/asset_edits.h"

#include <set>

#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/models/texture_finder.h"

namespace limen::inline edits {
namespace {

Id idFromPath(const std::string& path) { return toSingleLine(std::filesystem::path(path).stem().string(), 60); }

bool haveSameProperties(const Material& one, const Material& other) {
  return std::ranges::all_of(propertiesOf(Kind::material),
                             [&](const Property& property) { return property.get(one) == property.get(other); });
}

/// Finds the longest suffix of `old` that names a file under `searchFolder` or one of its two parents.
std::optional<std::filesystem::path> findMoved(const std::filesystem::path& old,
                                               const std::filesystem::path& searchFolder) {
  for (auto start = old.begin(); start != old.end(); ++start) {
    std::filesystem::path suffix;
    for (auto part = start; part != old.end(); ++part) suffix /= *part;
    std::filesystem::path base = searchFolder;
    // The user may have chosen a subfolder of the one that moved. Go up only as far as the suffix leads back down.
    for (int depth = 0; depth < std::min<std::ptrdiff_t>(3, std::distance(start, old.end())); ++depth) {
      if (std::error_code error; std::filesystem::is_regular_file(base / suffix, error)) return base / suffix;
      base = base.parent_path();
    }
  }
  return {};
}

}  // namespace

Id findOrAddMaterial(Level& level, Material material) {
  for (const Material* existing : level.materials.inOrder()) {
    if (haveSameProperties(*existing, material)) return existing->id;
  }
  if (level.materials.contains(material.id)) material.id = uniqueId(level, Kind::material, material.id);
  level.materials.put(material);
  return material.id;
}

Id useMaterial(Level& level, const std::optional<Material>& material) {
  if (!material) return {};
  return level.materials.contains(material->id) ? material->id : findOrAddMaterial(level, *material);
}

Material materialForTexture(const std::string& texture) { return {{idFromPath(texture)}, {0xff, 0xff, 0xff}, texture}; }

void paintMaterial(Level& level, const Ref& ref, std::optional<Face> face, const Id& material) {
  if (ref.kind == Kind::portal) {
    level.portals.edit(ref.key, [&](Portal& portal) {
      if (portal.frame > 0) portal.frameMaterial = material;
    });
  }
  if (ref.kind != Kind::object) return;
  level.objects.edit(ref.key, [&](Object& object) {
    if (object.cut()) return;
    if (face && face != Face::exposed && findProperty(Kind::object, "faces.top")->applies(object)) {
      object.edit().faces[static_cast<std::size_t>(*face)] = material == object.material() ? Id() : material;
      return;
    }
    object.edit().material = material;
    if (face == Face::exposed) return;
    object.edit().faces = {};
    for (SurfaceStyle& surface : object.edit().surfaces) surface.material.clear();
    std::erase_if(object.edit().surfaces,
                  [](const SurfaceStyle& surface) { return surface.isDrawn && !hasMapping(surface); });
  });
}

void paintFace(Level& level, const FaceRef& face, const Id& material) {
  const Object& object = *level.objects.find(face.object);
  // Where one of the six named faces is this one alone, the file stays simpler with that.
  const bool isNamed =
      (object.shape() == Shape::box || object.shape() == Shape::ramp) && !object.cut() && object.surfaces().empty();
  if (isNamed) return paintMaterial(level, refOf(object), face.label, material);
  editFaces(level, {face}, [&](FaceStyle& style) { style.material = material; });
}

Object meshAt(const std::string& path, const SharedAsset& model, const Id& space, const glm::dmat4& pose,
              const glm::dvec3& normal) {
  Object mesh;
  mesh.id = idFromPath(path);
  mesh.space = space;
  mesh.edit().shape = Shape::mesh;
  mesh.edit().file.path = path;
  mesh.edit().file.asset = model;
  const glm::dvec3 modelSize = meshBoundsOf(mesh).size();
  const double longest = std::max({modelSize.x, modelSize.y, modelSize.z});
  if (longest < 0.01 || longest > 200) mesh.edit().size = glm::max(roundNoise(modelSize * (2 / longest)), 1e-3);

  const Aabb box = meshBoundsOf(mesh);
  const glm::dvec3 localNormal = normal * glm::dmat3(pose);
  glm::dvec3 shift =
      localNormal * (glm::dot(glm::abs(localNormal), box.size()) / 2 - glm::dot(localNormal, box.centre()));
  // The model's origin goes on the target point, unless the origin is far outside the model.
  const glm::dvec3 lateral = box.centre() - localNormal * glm::dot(localNormal, box.centre());
  if (glm::length(lateral) > glm::length(box.size())) shift -= lateral;
  setPose(mesh, pose * translation(shift));
  return mesh;
}

int relocateAssets(Level& level, const std::filesystem::path& folder, const std::filesystem::path& searchFolder) {
  const Level before = level;
  std::set<std::string> relocated;
  for (const PathUse& use : pathsIn(before)) {
    const SharedAsset& asset = use.property->getAsset(*use.entry);
    if (asset && !asset->missingTextures.empty() && use.ref.kind == Kind::object) {
      std::vector<std::filesystem::path> tried;
      // A model has one texture folder, so another may replace it only if that loses no texture.
      const std::filesystem::path current = io::keyOf(use, folder).textureFolder;
      const bool losesTexture = std::ranges::any_of(asset->files, [&](const std::filesystem::path& file) {
        return !current.empty() && io::findTextureFile(file.filename().string(), {current}, tried) == file &&
               !io::findTextureFile(file.filename().string(), {searchFolder}, tried);
      });
      for (const std::string& name : asset->missingTextures) {
        if (losesTexture || !io::findTextureFile(name, {searchFolder}, tried)) continue;
        level.objects.edit(use.ref.key,
                           [&](Object& mesh) { mesh.edit().textureFolder = relativeAssetPath(folder, searchFolder); });
        relocated.insert(name);
      }
    }
    const auto file = asset && asset->isMissing ? findMoved(io::keyOf(use, folder).file, searchFolder) : std::nullopt;
    if (!file) continue;
    editEntry(level, use.ref, [&](Entry& entry) { use.property->set(entry, relativeAssetPath(folder, *file)); });
    relocated.insert(use.path);
  }
  return static_cast<int>(relocated.size());
}

}  // namespace limen::inline edits
