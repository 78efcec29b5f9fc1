// Failures are values that say where and why.
#pragma once

#include <string>
#include <tl/expected.hpp>

namespace limen::inline level {

/// A position in a text file, counted from 1. Line 0 means that it is not known.
struct SourceLocation {
  int line = 0;
  int column = 0;

  auto operator<=>(const SourceLocation&) const = default;
};

struct Failure {
  std::string cause;
  std::string file;
  SourceLocation location;
  std::string id;   ///< of the thing at fault, where there is one
  std::string key;  ///< the one to point at, where its thing is too large a place
};

template <class T = void>
using Result = tl::expected<T, Failure>;

/// A failure that concerns no file, such as a refused edit.
inline tl::unexpected<Failure> fail(std::string cause) { return tl::unexpected(Failure{std::move(cause)}); }

/// "FILE:LINE:COLUMN: cause", or the cause alone where there is no file. An unknown place is given as 1:1.
std::string describe(const Failure& failure);
/// For the window, where a failure of a whole file needs no line and column.
std::string describeBriefly(const Failure& failure);

}  // namespace limen::inline level
