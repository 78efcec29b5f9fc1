// A saved level as JSON, for files whose name asks for it.
#pragma once

#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

/// What stood on one line of the YAML stands on one line. JSON has no place for comments or tags.
std::string jsonText(const YamlNode& root);

}  // namespace limen::io
