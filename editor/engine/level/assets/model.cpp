#include "editor/engine/level/assets/model.h"

#include "editor/engine/level/assets/model_occluders.h"
#include "renderer/core/occluder_mesh.h"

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
  shared->occluders = occludersOf(*shared);
  shared->occluderMesh = std::make_shared<const renderer::OccluderMesh>(*shared);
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

const std::vector<glm::dvec3>& Model::hullVertices(const std::function<std::vector<glm::dvec3>()>& find) const {
  std::call_once(hasHullVertices_, [&] { hullVertices_ = find(); });
  return hullVertices_;
}

}  // namespace limen::inline level
