#include "editor/engine/level/assets/model.h"

namespace limen::inline level {

Model::Model(renderer::Mesh mesh, std::vector<std::shared_ptr<const renderer::Material>> materials,
             std::shared_ptr<const renderer::Skeleton> rig)
    : materials_(std::move(materials)), rig_(std::move(rig)), order_(mesh.indices.size() / 3) {
  const auto own = std::make_shared<renderer::Mesh>(std::move(mesh));
  mesh_ = own;
  std::vector<renderer::Bvh::Item> items(order_.size());
  for (int number = 0; number < std::ssize(items); ++number) items[number] = {number, boundsOfTriangle(number)};
  bvh_ = renderer::Bvh(items);
  std::ranges::transform(items, order_.begin(), &renderer::Bvh::Item::key);
  own->low = bvh_.bounds().low;
  own->high = bvh_.bounds().high;
  findExtremes();
}

Triangle Model::triangle(std::uint32_t number) const {
  const auto corner = [&](std::size_t index) {
    return glm::dvec3(mesh_->vertices[mesh_->indices[number * std::size_t{3} + index]].position);
  };
  return {corner(0), corner(1), corner(2)};
}

bool Model::isTwoSided(std::uint32_t number) const {
  const auto after = std::ranges::upper_bound(mesh_->submeshes, number * 3, {}, &renderer::Submesh::first);
  return materials_[std::prev(after)->slot]->twoSided;
}

renderer::Aabb Model::boundsOfTriangle(std::uint32_t number) const {
  const auto [a, b, c] = triangle(number);
  return {glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
}

void Model::query(const renderer::Bvh::Predicate& reaches, const std::function<void(std::uint32_t)>& visit) const {
  bvh_.query(reaches, [&](std::size_t item) {
    if (reaches(boundsOfTriangle(order_[item]))) visit(order_[item]);
  });
}

void Model::findExtremes() {
  constexpr int kSteps = 7;
  const glm::dvec3 size = glm::max(mesh_->high - mesh_->low, 1e-9);
  for (int index = 0; index < kSteps * kSteps * kSteps; ++index) {
    // The points on the shell of a lattice, each a little askew so that ties go to true corners.
    const glm::ivec3 step = glm::ivec3(index, index / kSteps, index / kSteps / kSteps) % kSteps - kSteps / 2;
    if (glm::all(glm::lessThan(glm::abs(step), glm::ivec3(kSteps / 2)))) continue;
    const glm::dvec3 direction = (glm::dvec3(step) + glm::dvec3(1e-3, 2.3e-3, 3.7e-3)) / size;
    glm::dvec3 best = triangle(0)[0];
    query(
        [&](const renderer::Aabb& box) {
          return glm::dot(glm::mix(box.low, box.high, glm::greaterThan(direction, glm::dvec3(0))) - best, direction) >
                 0;
        },
        [&](std::uint32_t number) {
          for (const glm::dvec3& corner : triangle(number)) {
            if (glm::dot(corner - best, direction) > 0) best = corner;
          }
        });
    if (std::ranges::count(extremes_, best) == 0) extremes_.push_back(best);
  }
}

}  // namespace limen::inline level
