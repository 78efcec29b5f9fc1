#include "editor/assets/model.h"

#include <numeric>

namespace limen {
namespace {

constexpr std::uint32_t kTrianglesPerLeaf = 4;

}  // namespace

Model::Model(render::Mesh mesh, std::vector<std::shared_ptr<const render::Material>> materials,
             std::shared_ptr<const render::Rig> rig)
    : materials_(std::move(materials)), rig_(std::move(rig)), order_(mesh.indices.size() / 3) {
  const auto own = std::make_shared<render::Mesh>(std::move(mesh));
  mesh_ = own;
  std::iota(order_.begin(), order_.end(), 0);
  std::vector<glm::vec3> centres(order_.size());
  for (const std::uint32_t number : order_) {
    const Triangle corners = triangle(number);
    centres[number] = (corners[0] + corners[1] + corners[2]) / 3.0;
  }
  split(0, order_.size(), centres);
  own->low = nodes_[0].low;
  own->high = nodes_[0].high;
  findExtremes();
}

Triangle Model::triangle(std::uint32_t number) const {
  const auto corner = [&](std::size_t index) {
    return glm::dvec3(mesh_->vertices[mesh_->indices[number * std::size_t{3} + index]].position);
  };
  return {corner(0), corner(1), corner(2)};
}

bool Model::isTwoSided(std::uint32_t number) const {
  const auto after = std::ranges::upper_bound(mesh_->parts, number * 3, {}, &render::Part::first);
  return materials_[std::prev(after)->slot]->twoSided;
}

void Model::query(const std::function<bool(const glm::dvec3&, const glm::dvec3&)>& reaches,
                  const std::function<void(std::uint32_t)>& visit) const {
  for (std::uint32_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    const bool reached = reaches(node.low, node.high);
    if (reached && node.next == index + 1) std::for_each(&order_[node.first], &order_[node.last - 1] + 1, visit);
    index = reached ? index + 1 : node.next;
  }
}

void Model::split(std::uint32_t first, std::uint32_t last, const std::vector<glm::vec3>& centres) {
  const std::size_t self = nodes_.size();
  nodes_.emplace_back();
  Node node{centres[order_[first]], centres[order_[first]], first, last};
  const auto include = [&](const glm::vec3& point) {
    node.low = glm::min(node.low, point);
    node.high = glm::max(node.high, point);
  };
  if (last - first <= kTrianglesPerLeaf) {
    for (std::uint32_t index = first; index < last; ++index) std::ranges::for_each(triangle(order_[index]), include);
  } else {
    for (std::uint32_t index = first; index < last; ++index) include(centres[order_[index]]);
    const glm::vec3 size = node.high - node.low;
    const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    const std::uint32_t middle = first + (last - first) / 2;
    std::ranges::nth_element(order_.data() + first, order_.data() + middle, order_.data() + last, {},
                             [&](std::uint32_t number) { return centres[number][axis]; });
    split(first, middle, centres);
    split(middle, last, centres);
    for (const Node& half : {nodes_[self + 1], nodes_[nodes_[self + 1].next]}) {
      include(half.low);
      include(half.high);
    }
  }
  node.next = nodes_.size();
  nodes_[self] = node;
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
        [&](const glm::dvec3& low, const glm::dvec3& high) {
          return glm::dot(glm::mix(low, high, glm::greaterThan(direction, glm::dvec3(0))) - best, direction) > 0;
        },
        [&](std::uint32_t number) {
          for (const glm::dvec3& corner : triangle(number)) {
            if (glm::dot(corner - best, direction) > 0) best = corner;
          }
        });
    if (std::ranges::count(extremes_, best) == 0) extremes_.push_back(best);
  }
}

}  // namespace limen
