// Formats values as single-line, flow-style YAML.
#pragma once

#include "editor/engine/level/properties/properties.h"
#include "editor/io/yaml/yaml_tree.h"

namespace limen::io {

/// Quotes the text if any YAML parser could read it as something else.
std::string yamlText(std::string_view text);

/// Like yamlText(), but leaves numbers and booleans unquoted.
std::string yamlCustomValue(std::string_view text);

std::string yamlValue(const Value& value);

/// Keeps the node's quoting and tags, so that a number stays a number and text stays text.
std::string yamlNode(const YamlNode& node);

}  // namespace limen::io
