#include "editor/io/export/space_layout.h"

namespace limen::io {

SpaceOrigins layOutSpaces(const std::vector<SpaceExtent>& spaces, const SpaceOrigins& earlier) {
  constexpr double kGap = 100;  // in metres
  SpaceOrigins origins;
  std::vector<Aabb> kept;
  std::vector<const SpaceExtent*> others;
  for (const SpaceExtent& extent : spaces) {
    const auto found = earlier.find(extent.space);
    const Aabb box = found == earlier.end() ? Aabb() : extent.bounds.moved(found->second);
    if (box.empty() || std::ranges::any_of(kept, [&](const Aabb& other) { return other.overlaps(box); })) {
      others.push_back(&extent);
    } else {
      kept.push_back(box);
      origins.insert(*found);
    }
  }

  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(others.size())));
  glm::dvec3 corner = spaces[0].bounds.min;
  double nextRow = corner.z;
  for (const Aabb& box : kept) nextRow = std::max(nextRow, box.max.z + kGap);
  for (std::size_t index = 0; index < others.size(); ++index) {
    if (index % columns == 0) corner = {spaces[0].bounds.min.x, 0, nextRow};
    const Aabb& bounds = others[index]->bounds;
    const glm::dvec3 offset = glm::ceil((corner - bounds.min) / 10.0) * 10.0;
    origins[others[index]->space] = {offset.x, 0, offset.z};
    corner.x = offset.x + bounds.max.x + kGap;
    nextRow = std::max(nextRow, offset.z + bounds.max.z + kGap);
  }
  return origins;
}

}  // namespace limen::io
