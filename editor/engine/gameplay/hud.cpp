#include "editor/engine/gameplay/hud.h"

#include <algorithm>
#include <cmath>

namespace limen::gameplay {
namespace {

constexpr double kNoticeSeconds = 2;
constexpr double kCharactersReadPerSecond = 15;
constexpr std::size_t kMaxNotices = 3;

}  // namespace

void NoticeQueue::add(std::string text) {
  if (const auto existing = std::ranges::find(notices_, text, &Notice::text); existing != notices_.end()) {
    existing->secondsLeft = std::max(existing->secondsLeft, kNoticeSeconds);
    return;
  }
  if (notices_.size() == kMaxNotices) notices_.erase(std::ranges::min_element(notices_, {}, &Notice::secondsLeft));
  const double seconds = kNoticeSeconds + static_cast<double>(text.size()) / kCharactersReadPerSecond;
  notices_.push_back({std::move(text), seconds});
}

void NoticeQueue::advance(double seconds) {
  for (Notice& notice : notices_) notice.secondsLeft -= seconds;
  std::erase_if(notices_, [](const Notice& notice) { return notice.secondsLeft <= 0; });
}

std::vector<std::string> NoticeQueue::texts() const {
  std::vector<std::string> texts(notices_.size());
  std::ranges::transform(notices_, texts.begin(), &Notice::text);
  return texts;
}

std::string clockText(double seconds) {
  const long long tenths = std::llround(seconds * 10);
  return std::to_string(tenths / 600) + (tenths % 600 < 100 ? ":0" : ":") + std::to_string(tenths % 600 / 10) + '.' +
         std::to_string(tenths % 10);
}

}  // namespace limen::gameplay
