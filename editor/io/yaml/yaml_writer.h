// Values as YAML in flow style, on one line.
#pragma once

#include "editor/engine/level/properties/properties.h"
#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

/// Quoted wherever some reader of YAML would take it for anything but this text.
std::string yamlText(std::string_view text);

/// A custom property's value, which stays a bare number or flag where it reads as one.
std::string yamlCustomValue(std::string_view text);

std::string yamlValue(const Value& value);

/// The node with its own quoting and tags, so that a number stays a number and text stays text.
std::string yamlNode(const YamlNode& node);

}  // namespace limen::io
