#include "editor/engine/level/assets/model.h"

namespace limen::inline level {

Model::Model(renderer::Mesh mesh, std::vector<std::shared_ptr<const renderer::Material>> materials,
             std::shared_ptr<const renderer::Skeleton> skeleton)
    : materials_(std::move(materials)), skeleton_(std::move(skeleton)), triangleOfItem_(mesh.indices.size() / 3) {
  const auto shared = std::make_shared<renderer::Mesh>(std::move(mesh));
  mesh_ = shared;
  std::vector<renderer::Bvh::Item> items(triangleOfItem_.size());
  for (int number = 0; number < std::ssize(items); ++number) items[number] = {number, boundsOfTriangle(number)};
  bvh_ = renderer::Bvh(items);
  std::ranges::transform(items, triangleOfItem_.begin(), &renderer::Bvh::Item::key);
  shared->min = bvh_.bounds().min;
  shared->max = bvh_.bounds().max;
  findExtremePoints();
}

Triangle Model::triangle(std::uint32_t number) const {
  const auto vertex = [&](std::size_t index) {
    return glm::dvec3(mesh_->vertices[mesh_->indices[number * std::size_t{3} + index]].position);
  };
  return {vertex(0), vertex(1), vertex(2)};
}

bool Model::isTwoSided(std::uint32_t number) const {
  const auto after = std::ranges::upper_bound(mesh_->submeshes, number * 3, {}, &renderer::Submesh::first);
  return materials_[std::prev(after)->slot]->twoSided;
}

renderer::Aabb Model::boundsOfTriangle(std::uint32_t number) const {
  const auto [a, b, c] = triangle(number);
  return {glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
}

void Model::query(const renderer::Bvh::Predicate& test, const std::function<void(std::uint32_t)>& visit) const {
  bvh_.query(test, [&](std::size_t item) {
    if (test(boundsOfTriangle(triangleOfItem_[item]))) visit(triangleOfItem_[item]);
  });
}

void Model::findExtremePoints() {
  constexpr int kSteps = 7;
  const glm::dvec3 size = glm::max(mesh_->max - mesh_->min, 1e-9);
  for (int index = 0; index < kSteps * kSteps * kSteps; ++index) {
    // Directions to the surface points of a cubic lattice, perturbed so that ties go to vertices of the convex hull.
    const glm::ivec3 step = glm::ivec3(index, index / kSteps, index / kSteps / kSteps) % kSteps - kSteps / 2;
    if (glm::all(glm::lessThan(glm::abs(step), glm::ivec3(kSteps / 2)))) continue;
    const glm::dvec3 direction = (glm::dvec3(step) + glm::dvec3(1e-3, 2.3e-3, 3.7e-3)) / size;
    glm::dvec3 best = triangle(0)[0];
    query(
        [&](const renderer::Aabb& box) {
          return glm::dot(glm::mix(box.min, box.max, glm::greaterThan(direction, glm::dvec3(0))) - best, direction) > 0;
        },
        [&](std::uint32_t number) {
          for (const glm::dvec3& vertex : triangle(number)) {
            if (glm::dot(vertex - best, direction) > 0) best = vertex;
          }
        });
    if (std::ranges::count(extremePoints_, best) == 0) extremePoints_.push_back(best);
  }
}

}  // namespace limen::inline level
