// Error values with a cause and a location in a file.
#pragma once

#include <string>
#include <tl/expected.hpp>

namespace limen::inline level {

/// A position in a text file, counted from 1. Line 0 means unknown.
struct SourceLocation {
  int line = 0;
  int column = 0;

  auto operator<=>(const SourceLocation&) const = default;
};

struct Failure {
  std::string cause;
  std::string file;
  SourceLocation location;
  std::string id;   ///< of the entry concerned, if any
  std::string key;  ///< the key to point at, where the entry's location is too coarse
};

template <class T = void>
using Result = tl::expected<T, Failure>;

/// A failure that concerns no file, such as a refused edit.
inline tl::unexpected<Failure> fail(std::string cause) { return tl::unexpected(Failure{std::move(cause)}); }

/// "FILE:LINE:COLUMN: cause", or only the cause if there is no file. An unknown location is given as 1:1.
std::string describe(const Failure& failure);
/// For the GUI: omits the line and column if the failure concerns a whole file.
std::string describeBriefly(const Failure& failure);

}  // namespace limen::inline level
