#include "editor/engine/level/failure.h"

#include <algorithm>

namespace limen::inline level {

std::string describe(const Failure& failure) {
  if (failure.file.empty()) return failure.cause;
  return failure.file + ":" + std::to_string(std::max(failure.location.line, 1)) + ":" +
         std::to_string(std::max(failure.location.column, 1)) + ": " + failure.cause;
}

std::string describeBriefly(const Failure& failure) {
  const bool isAboutWholeFile = failure.location.line == 0 && !failure.file.empty();
  return isAboutWholeFile ? failure.file + ": " + failure.cause : describe(failure);
}

}  // namespace limen::inline level
