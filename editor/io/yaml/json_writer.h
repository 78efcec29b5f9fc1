// Converts a YAML tree to JSON, for levels saved as `.json`.
#pragma once

#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

/// Keeps the line structure of the YAML. Comments and tags are dropped.
std::string jsonText(const YamlNode& root);

}  // namespace limen::io
