// Lists what a view draws: its instances, the dynamic ones, and their copies in a space that wraps.
#pragma once

#include "renderer/passes/surface_pass.h"

namespace limen::renderer {

/// Sorted front to back by far side, so that rooms and floors come last, when most of their pixels are covered.
std::vector<SurfacePass::DrawItem> collectDrawItems(const SurfacePass::ViewJob& job);

/// Queues an item for the transparent pass. Its nearest copies become items of their own, so that they are sorted
/// with all else. The others stay one item, which is drawn from the furthest.
void addTransparentItems(SurfacePass::ViewJob& job, const SurfacePass::DrawItem& item);

}  // namespace limen::renderer
