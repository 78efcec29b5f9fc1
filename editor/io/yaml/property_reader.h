// Reads a property's value from a YAML node.
#pragma once

#include "editor/engine/level/properties/properties.h"
#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

/// Also validates the value. A failure has the location and names the key.
Result<Value> readValue(const Property& property, const YamlNode& node);

}  // namespace limen::io
