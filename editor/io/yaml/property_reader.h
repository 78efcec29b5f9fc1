// A property's value out of its YAML.
#pragma once

#include "editor/engine/level/properties/properties.h"
#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

/// The value, checked. A failure has the place and names the key.
Result<Value> readValue(const Property& property, const YamlNode& node);

}  // namespace limen::io
