#include "editor/engine/scene/replay_frames.h"

namespace limen::scene {

ReplayFrames::ReplayFrames(const Level& level, const gameplay::Recording& recording, double framesPerSecond)
    : geometry_(level), recorder_(geometry_, recording.start), replay_(recording), framesPerSecond_(framesPerSecond) {
  std::int64_t ticks = 0;
  for (const ScriptStep& step : recording.script) ticks += step.ticks();
  frameCount_ = 1 + static_cast<int>(static_cast<double>(ticks) * framesPerSecond / kTicksPerSecond + 1e-9);
}

bool ReplayFrames::next(renderer::Frame& frame) {
  if (nextFrame_ == frameCount_) return false;
  const double tick = nextFrame_++ * kTicksPerSecond / framesPerSecond_;
  const auto ticksAhead = [&] { return static_cast<double>(recorder_.recording().ticks()) - tick; };
  while (ticksAhead() < -1e-6 && replay_.tick(recorder_)) recorder_.takeNotices();
  playScene_.updateFrame(recorder_.simulation(), 1 - std::max(0.0, ticksAhead()), frame);
  scene_.applySettings(frame);
  return true;
}

std::filesystem::path ReplayFrames::framePath(const std::filesystem::path& file, int frame) const {
  std::string number = std::to_string(frame);
  number.insert(0, std::max<std::size_t>(4, std::to_string(frameCount_).size()) - number.size(), '0');
  return file.parent_path() / (file.stem().string() + '-' + number + ".png");
}

}  // namespace limen::scene
