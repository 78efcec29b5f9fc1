#include "renderer/headless_renderer.h"

#include "renderer/gl/gl_objects.h"

namespace limen::renderer {

struct HeadlessRenderer::Impl {
  std::unique_ptr<OffscreenContext> context;
  std::unique_ptr<Renderer> renderer;
  std::optional<RenderTarget> target;
};

HeadlessRenderer::HeadlessRenderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
HeadlessRenderer::~HeadlessRenderer() { impl_->context->makeCurrent(); }

tl::expected<std::unique_ptr<HeadlessRenderer>, std::string> HeadlessRenderer::create(
    std::unique_ptr<OffscreenContext> context) {
  auto impl = std::make_unique<Impl>();
  impl->context = std::move(context);
  if (!impl->context || !impl->context->makeCurrent()) {
    return tl::unexpected<std::string>(
        "Limen needs OpenGL 3.3, through surfaceless EGL or on a display. Neither is available.");
  }
  auto renderer = Renderer::create();
  if (!renderer) return tl::unexpected(renderer.error());
  impl->renderer = std::move(*renderer);
  return std::unique_ptr<HeadlessRenderer>(new HeadlessRenderer(std::move(impl)));
}

tl::expected<FrameResult, std::string> HeadlessRenderer::draw(const Scene& scene, const Frame& frame) {
  impl_->context->makeCurrent();
  invalidateStateCache();
  std::optional<RenderTarget>& target = impl_->target;
  const glm::ivec2 size = frame.outputSize.value_or(frame.size);
  if (!target || target->size() != size) target.emplace(size, 0, false);
  FrameResult result;
  if (target->isComplete()) result = impl_->renderer->draw(scene, frame, target->id());
  if (!result.complete) {
    return tl::unexpected("The graphics device has no room for an image of " + std::to_string(frame.size.x) + "x" +
                          std::to_string(frame.size.y) + " pixels.");
  }
  if (!result.shaderError.empty()) return tl::unexpected(result.shaderError);
  glFinish();
  return result;
}

RgbImage HeadlessRenderer::readImage() const {
  if (!impl_->target || !impl_->target->isComplete()) return {};
  impl_->context->makeCurrent();
  const glm::ivec2 size = impl_->target->size();
  RgbImage image{size, std::vector<Rgb>(static_cast<std::size_t>(size.x) * size.y)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, impl_->target->id());
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, image.pixels.data());
  const auto row = [&](std::ptrdiff_t y) { return image.pixels.begin() + y * size.x; };
  for (int y = 0; y < size.y / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
  return image;
}

std::string HeadlessRenderer::device() const {
  impl_->context->makeCurrent();
  return impl_->renderer->device();
}

}  // namespace limen::renderer
