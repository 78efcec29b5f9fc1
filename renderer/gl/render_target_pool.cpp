#include "renderer/gl/render_target_pool.h"

namespace limen::renderer {

std::shared_ptr<const RenderTarget> RenderTargetPool::acquire(const glm::ivec2& size, int samples, bool hasDepth) {
  constexpr int kSizeStep = 32;
  constexpr std::int64_t kMaxBytes = std::int64_t{1} << 30;
  const auto isFree = [](const Slot& slot) { return slot.target.use_count() == 1; };
  const auto fits = [&](const Slot& slot) {
    const RenderTarget& target = *slot.target;
    return isFree(slot) && target.samples() == samples && target.hasDepth() == hasDepth &&
           glm::all(glm::greaterThanEqual(target.size(), size)) &&
           glm::all(glm::lessThanEqual(target.size(), size + size / 4 + kSizeStep));
  };
  auto found = std::ranges::find_if(slots_, fits);
  if (found == slots_.end()) {
    if (bytes() > kMaxBytes) std::erase_if(slots_, isFree);
    if (bytes() > kMaxBytes) return nullptr;
    auto created =
        std::make_shared<const RenderTarget>((size + kSizeStep - 1) / kSizeStep * kSizeStep, samples, hasDepth);
    if (!created->isComplete()) return nullptr;
    found = slots_.insert(found, {std::move(created)});
  }
  found->idleFrames = 0;
  return found->target;
}

void RenderTargetPool::collectGarbage() {
  constexpr int kMaxIdleFrames = 4;
  std::erase_if(slots_, [](Slot& slot) { return ++slot.idleFrames > kMaxIdleFrames; });
}

std::int64_t RenderTargetPool::bytes() const {
  std::int64_t sum = 0;
  for (const Slot& slot : slots_) sum += slot.target->bytes();
  return sum;
}

}  // namespace limen::renderer
