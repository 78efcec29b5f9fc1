// A compact YAML tree with source locations and comments, shared by the level and script readers.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "editor/engine/level/properties/properties.h"

namespace limen::io {

inline constexpr int kMaxNesting = 64;
inline constexpr const char* kDecimalAdvice = "; decimals take a point, as in 1.5";

struct YamlPair;

/// A view into its YamlTree, which must outlive it. Aliases and `<<` are already resolved.
struct YamlNode {
  enum class NodeType : std::uint8_t { null, scalar, list, map };

  NodeType type = NodeType::null;
  bool quoted = false;
  bool merged = false;      ///< a key that `<<` merged into its map
  std::uint32_t count = 0;  ///< of bytes, items or pairs
  SourceLocation location;
  const void* content = nullptr;
  const char* tag = nullptr;  ///< the full tag; null if there is none

  bool isNull() const { return type == NodeType::null; }
  bool isScalar() const { return type == NodeType::scalar; }
  bool isList() const { return type == NodeType::list; }
  bool isMap() const { return type == NodeType::map; }

  /// Each is empty for a node of another type.
  std::string_view text() const { return {static_cast<const char*>(content), isScalar() ? count : 0}; }
  std::span<const YamlNode> items() const { return {static_cast<const YamlNode*>(content), isList() ? count : 0}; }
  std::span<const YamlPair> pairs() const;
};

/// The key is a scalar, and unique in its map.
struct YamlPair {
  YamlNode key;
  YamlNode value;
};

inline std::span<const YamlPair> YamlNode::pairs() const {
  return {static_cast<const YamlPair*>(content), isMap() ? count : 0};
}

struct YamlComment {
  SourceLocation location;
  std::string text;      ///< from the `#` on; empty for a blank line
  bool ownLine = false;  ///< only white space precedes it on its line
};

struct YamlTree {
  YamlNode root;
  std::vector<YamlComment> comments;  ///< in file order
  /// Recoverable errors, such as a duplicate key. The file is invalid, but reading can continue.
  std::vector<Failure> failures;
  std::unique_ptr<std::pmr::memory_resource> arena;

  /// The tree's failures merged with a reader's, in file order.
  std::vector<Failure> failuresWith(std::vector<Failure> found) const;
};

/// `bytes` is UTF-8, or UTF-16 or UTF-32 with a byte order mark. `file` is used in messages only.
tl::expected<YamlTree, std::vector<Failure>> parseYaml(std::string_view bytes, const std::string& file);

/// A failure at a location. The caller adds the file's name.
inline tl::unexpected<Failure> failAt(SourceLocation location, std::string cause) {
  return tl::unexpected(Failure{std::move(cause), {}, location});
}

/// These fail with the node's location and no file. The cause is worded to follow a key: "must be a number, not 'x'".
Result<double> readNumber(const YamlNode& node);
Result<bool> readBool(const YamlNode& node);
Result<std::string> readText(const YamlNode& node);
/// A list of exactly `count` numbers.
Result<std::vector<double>> readNumbers(const YamlNode& node, std::size_t count);
/// Builds such a failure, for readers of other types.
tl::unexpected<Failure> typeMismatch(const YamlNode& node, const std::string& expected, const std::string& advice = {});

/// Reads each item with `read`, and stops at the first failure.
template <class T>
Result<std::vector<T>> readEach(std::span<const YamlNode> items, Result<T> (*read)(const YamlNode&)) {
  std::vector<T> values;
  values.reserve(items.size());
  for (const YamlNode& item : items) {
    Result<T> value = read(item);
    if (!value) return tl::unexpected(value.error());
    values.push_back(std::move(*value));
  }
  return values;
}

/// "a list of 3", "a map", "nothing", or the text in quotes.
std::string describe(const YamlNode& node);

}  // namespace limen::io
