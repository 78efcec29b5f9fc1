#include "editor/level/failure.h"

#include <algorithm>

namespace limen {

std::string describe(const Failure& failure) {
  if (failure.file.empty()) return failure.cause;
  return failure.file + ":" + std::to_string(std::max(failure.place.line, 1)) + ":" +
         std::to_string(std::max(failure.place.column, 1)) + ": " + failure.cause;
}

}  // namespace limen
