#include "editor/edits/asset_edits.h"

#include <set>

#include "editor/edits/naming.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/models/texture_finder.h"

namespace limen::inline edits {
namespace {

Id idAfter(const std::string& path) { return onOneLine(std::filesystem::path(path).stem().string(), 60); }

bool looksTheSame(const Material& one, const Material& other) {
  return std::ranges::all_of(propertiesOf(Kind::material),
                             [&](const Property& row) { return row.get(one) == row.get(other); });
}

/// The longest ending of the path that names a file in the folder, or in one of the two above it.
std::optional<std::filesystem::path> findMoved(const std::filesystem::path& old, const std::filesystem::path& found) {
  for (auto start = old.begin(); start != old.end(); ++start) {
    std::filesystem::path ending;
    for (auto part = start; part != old.end(); ++part) ending /= *part;
    std::filesystem::path base = found;
    // The folder that was chosen may be one inside that which moved, but then the ending must lead down as far.
    for (int rise = 0; rise < std::min<std::ptrdiff_t>(3, std::distance(start, old.end())); ++rise) {
      if (std::error_code error; std::filesystem::is_regular_file(base / ending, error)) return base / ending;
      base = base.parent_path();
    }
  }
  return {};
}

}  // namespace

Id adoptMaterial(Level& level, Material material) {
  for (const Material* own : level.materials.inOrder()) {
    if (looksTheSame(*own, material)) return own->id;
  }
  if (level.materials.contains(material.id)) material.id = freshId(level, Kind::material, material.id);
  level.materials.put(material);
  return material.id;
}

Material materialWith(const std::string& texture) { return {{idAfter(texture)}, {0xff, 0xff, 0xff}, texture}; }

void paint(Level& level, const Ref& thing, std::optional<Face> face, const Id& material) {
  if (thing.kind == Kind::portal) {
    level.portals.edit(thing.key, [&](Portal& portal) {
      if (portal.frame > 0) portal.frameMaterial = material;
    });
  }
  if (thing.kind != Kind::object) return;
  level.objects.edit(thing.key, [&](Object& object) {
    if (object.cut) return;
    if (face && face != Face::bare && findProperty(Kind::object, "faces.top")->applies(object)) {
      object.faces[static_cast<std::size_t>(*face)] = material == object.material ? Id() : material;
      return;
    }
    object.material = material;
    if (face != Face::bare) object.faces = {};
  });
}

Object meshAt(const std::string& path, const SharedAsset& model, const Id& space, const glm::dmat4& spot,
              const glm::dvec3& normal) {
  Object mesh;
  mesh.id = idAfter(path);
  mesh.space = space;
  mesh.shape = Shape::mesh;
  mesh.file.path = path;
  mesh.file.asset = model;
  const glm::dvec3 own = meshBoundsOf(mesh).size();
  const double longest = std::max({own.x, own.y, own.z});
  if (longest < 0.01 || longest > 200) mesh.size = glm::max(tidy(own * (2 / longest)), 1e-3);

  const Aabb box = meshBoundsOf(mesh);
  const glm::dvec3 away = normal * glm::dmat3(spot);
  glm::dvec3 shift = away * (glm::dot(glm::abs(away), box.size()) / 2 - glm::dot(away, box.centre()));
  // Its origin goes on the spot, unless that would put the model somewhere else.
  const glm::dvec3 aside = box.centre() - away * glm::dot(away, box.centre());
  if (glm::length(aside) > glm::length(box.size())) shift -= aside;
  setPose(mesh, spot * translation(shift));
  return mesh;
}

int relocateAssets(Level& level, const std::filesystem::path& folder, const std::filesystem::path& found) {
  const Level before = level;
  std::set<std::string> mended;
  for (const PathUse& use : pathsIn(before)) {
    const SharedAsset& asset = use.property->loaded(*use.entry);
    if (asset && !asset->missingTextures.empty()) {
      std::vector<std::filesystem::path> tried;
      // A model has one texture folder, so another may replace it only if that loses no texture.
      const std::filesystem::path current = io::keyOf(use, folder).textureFolder;
      const bool losesTexture = std::ranges::any_of(asset->files, [&](const std::filesystem::path& file) {
        return !current.empty() && io::findTextureFile(file.filename().string(), {current}, tried) == file &&
               !io::findTextureFile(file.filename().string(), {found}, tried);
      });
      for (const std::string& name : asset->missingTextures) {
        if (losesTexture || !io::findTextureFile(name, {found}, tried)) continue;
        level.objects.edit(use.ref.key, [&](Object& mesh) { mesh.textureFolder = pathFrom(folder, found); });
        mended.insert(name);
      }
    }
    const auto file = asset && asset->isMissing ? findMoved(io::keyOf(use, folder).file, found) : std::nullopt;
    if (!file) continue;
    editEntry(level, use.ref, [&](Entry& entry) { use.property->set(entry, pathFrom(folder, *file)); });
    mended.insert(use.path);
  }
  return static_cast<int>(mended.size());
}

}  // namespace limen::inline edits
