// The keys that each kind of entry may have in a level file.
#pragma once

#include "editor/engine/level/file_layout.h"
#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

/// A key that the reader recognises. The version and custom properties keys have only a name.
struct KnownKey {
  std::string name;
  const Property* property = nullptr;
  const Collection* collection = nullptr;
  std::vector<KnownKey> children;  ///< of a section
  std::optional<Kind> itemKind;    ///< of a list
};

const std::vector<KnownKey>& keysOf(Kind kind);

/// Ignores case. The map's own key takes precedence over one merged in with `<<`.
const YamlPair* findPair(const YamlNode& map, std::string_view key);

}  // namespace limen::io
