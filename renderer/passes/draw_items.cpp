#include "renderer/passes/draw_items.h"

namespace limen::renderer {
namespace {

using Cells = std::vector<glm::dvec3>;

constexpr std::ptrdiff_t kMaxSortedCopies = 6;

SurfacePass::DrawItem drawItemOf(const View& view, const Instance& instance, const DynamicInstance* dynamic,
                                 std::shared_ptr<const Cells> cells) {
  const OrientedBox obb = OrientedBox(instance).moved(cells->front());
  return {&instance, dynamic, std::move(cells), obb, signedDistance(view.camera.eyePlane(), obb.centre) + obb.radius};
}

Cells visibleCellsOf(const View& view, const DynamicInstance& dynamic) {
  const OrientedBox obb(dynamic.instance);
  Cells cells;
  std::ranges::copy_if(view.cells, std::back_inserter(cells), [&](const glm::dvec3& cell) {
    const bool holdsEye =
        dynamic.ownerEye && glm::distance(*dynamic.ownerEye + cell, view.camera.eye()) < 1e-3 * view.camera.scale();
    return !holdsEye && obb.moved(cell).overlaps(view.frustum);
  });
  return cells;
}

}  // namespace

std::vector<SurfacePass::DrawItem> collectDrawItems(const SurfacePass::ViewJob& job) {
  const View& view = job.view;
  const std::vector<Instance>& instances = job.scene.spaces[view.space].instances;
  std::vector<SurfacePass::DrawItem> items;
  items.reserve(view.instances.size());
  const auto own = std::make_shared<const Cells>(1, view.cells.front());
  for (const int index : view.instances) items.push_back(drawItemOf(view, instances[index], nullptr, own));
  if (!view.visibleCopies.empty()) {
    const auto copies = std::make_shared<const Cells>(view.visibleCopies);
    for (const Instance& instance : instances) {
      if (!isEmpty(instance)) items.push_back(drawItemOf(view, instance, nullptr, copies));
    }
  }
  for (const DynamicInstance& dynamic : job.frame.dynamicInstances) {
    if (dynamic.space != view.space || isEmpty(dynamic.instance)) continue;
    const Cells cells = visibleCellsOf(view, dynamic);
    const auto add = [&](const Cells& some) {
      items.push_back(drawItemOf(view, dynamic.instance, &dynamic, some == *own ? own : std::make_shared<Cells>(some)));
    };
    if (dynamic.clipPlanes.empty() && !cells.empty()) {
      add(cells);
    } else {
      // Its clip planes differ from cell to cell.
      for (const glm::dvec3& cell : cells) add({cell});
    }
  }
  std::ranges::stable_sort(items, {}, &SurfacePass::DrawItem::distance);
  if (!job.lighting.region) return items;

  for (SurfacePass::DrawItem& item : items) {
    if (std::ranges::all_of(item.instance->materials, &Material::unlit)) continue;
    item.lighting = lightingOf(job.lighting, *item.instance, item.dynamic, item.obb.moved(-item.cells->front()));
    item.lighting.hasLights =
        job.lighting.clusters && (item.cells->size() > 1 || item.obb.bounds().overlaps(job.lighting.lightBounds));
  }
  return items;
}

void addTransparentItems(SurfacePass::ViewJob& job, const SurfacePass::DrawItem& item) {
  const Cells& cells = *item.cells;
  if (cells.size() == 1) return job.transparent.push_back(item);
  const auto add = [&](const Cells& some) {
    job.transparent.push_back(drawItemOf(job.view, *item.instance, item.dynamic, std::make_shared<Cells>(some)));
    job.transparent.back().lighting = item.lighting;
  };
  const std::ptrdiff_t sorted = std::min(std::ssize(cells), kMaxSortedCopies);
  for (const glm::dvec3& cell : std::span(cells).first(sorted)) add({cell});
  if (sorted < std::ssize(cells)) add({cells.rbegin(), cells.rend() - sorted});
}

}  // namespace limen::renderer
