// A YAML file as a slim tree that knows its places and comments. Levels and scripts are both read through it, so both
// accept the same spellings and get the same messages.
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

struct YamlPair;

/// A view into its YamlTree, which must outlive it. Aliases and `<<` are already resolved.
struct YamlNode {
  enum class Form : std::uint8_t { nothing, text, list, map };

  Form form = Form::nothing;
  bool quoted = false;
  bool merged = false;      ///< a key that `<<` brought into its map
  std::uint32_t count = 0;  ///< of bytes, items or pairs
  SourceLocation place;
  const void* content = nullptr;
  const char* tag = nullptr;  ///< in full, where the file gave one

  bool isNothing() const { return form == Form::nothing; }
  bool isText() const { return form == Form::text; }
  bool isList() const { return form == Form::list; }
  bool isMap() const { return form == Form::map; }

  /// Each is empty for a node of another form.
  std::string_view text() const { return {static_cast<const char*>(content), isText() ? count : 0}; }
  std::span<const YamlNode> items() const { return {static_cast<const YamlNode*>(content), isList() ? count : 0}; }
  std::span<const YamlPair> pairs() const;
};

/// Its key is text, and unique in its map.
struct YamlPair {
  YamlNode key;
  YamlNode value;
};

inline std::span<const YamlPair> YamlNode::pairs() const {
  return {static_cast<const YamlPair*>(content), isMap() ? count : 0};
}

struct YamlComment {
  SourceLocation place;
  std::string text;      ///< from the `#` on; empty for a blank line
  bool ownLine = false;  ///< nothing stands before it on its line
};

struct YamlTree {
  YamlNode root;
  std::vector<YamlComment> comments;  ///< in the order of the file
  /// Errors that leave the tree whole, such as a duplicate key. The file is refused, but it can be read on.
  std::vector<Failure> failures;
  std::unique_ptr<std::pmr::memory_resource> memory;

  /// Its own failures and a reader's, in the order of the file.
  std::vector<Failure> failuresWith(std::vector<Failure> found) const;
};

/// `bytes` is UTF-8, or UTF-16 or UTF-32 with a byte order mark. `file` is used in messages only.
tl::expected<YamlTree, std::vector<Failure>> parseYaml(std::string_view bytes, const std::string& file);

/// These fail with the node's place and no file. The cause reads on from the key's name: "must be a number, not 'x'".
Result<double> readNumber(const YamlNode& node);
Result<bool> readFlag(const YamlNode& node);
Result<std::string> readText(const YamlNode& node);
/// A list of exactly `count` numbers.
Result<std::vector<double>> readNumbers(const YamlNode& node, std::size_t count);
/// Such a failure, for readers of other values.
tl::unexpected<Failure> mismatch(const YamlNode& node, const std::string& wanted, const std::string& advice = {});

/// "a list of 3", "a map", "nothing", or the text in quotes.
std::string describe(const YamlNode& node);

}  // namespace limen::io
