// A property's value out of its YAML.
#pragma once

#include "editor/level/properties.h"
#include "editor/level/yaml_tree.h"

namespace limen {

/// The value, checked. A failure has the place and names the key.
Result<Value> readValue(const Property& property, const YamlNode& node);

}  // namespace limen
