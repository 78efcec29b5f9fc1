#include "editor/level/failure.h"

#include <algorithm>

namespace limen {

std::string describe(const Failure& failure) {
  if (failure.file.empty()) return failure.cause;
  return failure.file + ":" + std::to_string(std::max(failure.place.line, 1)) + ":" +
         std::to_string(std::max(failure.place.column, 1)) + ": " + failure.cause;
}

std::string describeBriefly(const Failure& failure) {
  const bool isAboutWholeFile = failure.place.line == 0 && !failure.file.empty();
  return isAboutWholeFile ? failure.file + ": " + failure.cause : describe(failure);
}

}  // namespace limen
