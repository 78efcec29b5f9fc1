#include "renderer/gl/render_target_pool.h"

namespace limen::renderer {
namespace {

constexpr int kFramesPooled = 4;
constexpr int kSizeStep = 32;
constexpr std::int64_t kMaxBytes = std::int64_t{1} << 30;

}  // namespace

std::shared_ptr<const RenderTarget> RenderTargetPool::borrow(const glm::ivec2& size, int samples,
                                                             bool withDepthAndStencil) {
  const auto isFree = [](const Kept& kept) { return kept.target.use_count() == 1; };
  const auto fits = [&](const Kept& kept) {
    const RenderTarget& target = *kept.target;
    return isFree(kept) && target.samples() == samples && target.hasDepth() == withDepthAndStencil &&
           glm::all(glm::greaterThanEqual(target.size(), size)) &&
           glm::all(glm::lessThanEqual(target.size(), size + size / 4 + kSizeStep));
  };
  auto found = std::ranges::find_if(kept_, fits);
  if (found == kept_.end()) {
    if (bytes() > kMaxBytes) std::erase_if(kept_, isFree);
    if (bytes() > kMaxBytes) return nullptr;
    auto made = std::make_shared<const RenderTarget>((size + kSizeStep - 1) / kSizeStep * kSizeStep, samples,
                                                     withDepthAndStencil);
    if (!made->complete()) return nullptr;
    found = kept_.insert(found, {std::move(made)});
  }
  found->framesIdle = 0;
  return found->target;
}

void RenderTargetPool::tidy() {
  std::erase_if(kept_, [](Kept& kept) { return ++kept.framesIdle > kFramesPooled; });
}

std::int64_t RenderTargetPool::bytes() const {
  std::int64_t sum = 0;
  for (const Kept& kept : kept_) sum += kept.target->bytes();
  return sum;
}

}  // namespace limen::renderer
