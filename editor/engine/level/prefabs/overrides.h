// The keys that an instance can override, and its list of overrides.
//
// A key is one of an entry's map in the file, so all of `body` is one key. Each custom property is a key of its own,
// "properties.NAME".
#pragma once

#include "editor/engine/level/properties/properties.h"

namespace limen::inline level {

inline constexpr std::string_view kCustomKeyPrefix = "properties.";

/// "body" for "body.mass".
std::string overrideKeyOf(const Property& property);
std::vector<std::string> differingKeys(Kind kind, const Entry& one, const Entry& other);
void copyKey(Kind kind, const std::string& key, const Entry& from, Entry& to);
/// An entry with the defaults, but for one key. An entity keeps its type, which says what its properties are.
std::shared_ptr<Entry> withOnlyKey(Kind kind, const std::string& key, const Entry& entry);

/// Null if the instance overrides nothing of that member.
const Override* findOverride(const Group& instance, Kind kind, const Id& member);
void setOverride(Group& instance, Kind kind, const Id& member, const std::string& key, const Entry& from);
void removeOverride(Group& instance, Kind kind, const Id& member, const std::string& key);
void applyOverride(const Override& one, Entry& member);

}  // namespace limen::inline level
