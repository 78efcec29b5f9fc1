// Helpers for defining the property tables. Private to this folder.
#pragma once

#include <type_traits>

#include "editor/engine/level/properties/properties.h"

namespace limen::inline level {

inline constexpr double kMaxCoordinate = 1e5;
inline constexpr double kMinPositive = 1e-6;
inline constexpr double kMaxGravity = 1e4;

template <class T>
inline constexpr bool kIsOptional = false;
template <class T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

template <class T>
Value toValue(const T& field) {
  if constexpr (kIsOptional<T>) {
    return field ? toValue(*field) : Value();
  } else if constexpr (std::is_same_v<T, int>) {
    return static_cast<double>(field);
  } else {
    return field;
  }
}

template <class T>
T fromValue(const Value& value) {
  if constexpr (kIsOptional<T>) {
    return std::holds_alternative<std::monostate>(value) ? T() : T(fromValue<typename T::value_type>(value));
  } else if constexpr (std::is_same_v<T, int>) {
    return static_cast<int>(std::get<double>(value));
  } else {
    return std::get<T>(value);
  }
}

template <class T>
constexpr PropertyType typeFor() {
  if (std::is_same_v<T, bool>) return PropertyType::flag;
  if (std::is_same_v<T, int> || std::is_same_v<T, std::optional<int>>) return PropertyType::integer;
  if (std::is_same_v<T, double>) return PropertyType::number;
  if (std::is_same_v<T, glm::dvec2>) return PropertyType::vector2;
  if (std::is_same_v<T, glm::dvec3> || std::is_same_v<T, std::optional<glm::dvec3>>) return PropertyType::vector3;
  if (std::is_same_v<T, Color>) return PropertyType::color;
  if (std::is_same_v<T, std::vector<glm::dvec3>>) return PropertyType::positions;
  if (std::is_same_v<T, std::vector<int>>) return PropertyType::integers;
  if (std::is_same_v<T, std::optional<std::vector<Id>>>) return PropertyType::ids;
  if (std::is_same_v<T, std::vector<std::string>>) return PropertyType::texts;
  return std::is_same_v<T, std::string> ? PropertyType::text : PropertyType::points;
}

/// A field of an entry, or of one of its sections such as `body`. A missing section reads as its defaults.
template <class Owner, class T>
const T& readField(const Entry& entry, T Owner::* member) {
  return static_cast<const Owner&>(entry).*member;
}
template <class T>
const T& readField(const Entry& entry, T ObjectData::* member) {
  return static_cast<const Object&>(entry).data().*member;
}
template <class Owner, class Holder, class Section, class T>
T readField(const Entry& entry, Holder Owner::* section, T Section::* member) {
  return std::optional<Section>(readField(entry, section)).value_or(Section{}).*member;
}

/// The same field for writing. A missing section is created.
template <class Owner, class T>
T& mutableField(Entry& entry, T Owner::* member) {
  return static_cast<Owner&>(entry).*member;
}
template <class T>
T& mutableField(Entry& entry, T ObjectData::* member) {
  return static_cast<Object&>(entry).edit().*member;
}
template <class Owner, class Holder, class Section, class T>
T& mutableField(Entry& entry, Holder Owner::* section, T Section::* member) {
  Holder& holder = mutableField(entry, section);
  if constexpr (kIsOptional<Holder>) {
    if (!holder) holder.emplace();
    return (*holder).*member;
  } else {
    return holder.*member;
  }
}

/// Fluent builder for one Property. `members` are a pointer to a field, or pointers to a section and to its field.
struct PropertyBuilder : Property {
  PropertyBuilder(const char* name, const char* title, const char* helpText) {
    key = name;
    label = title;
    help = helpText;
  }

  template <class... Members>
  PropertyBuilder& field(Members... members) {
    using T = std::remove_cvref_t<decltype(readField(Entry(), members...))>;
    type = typeFor<T>();
    get = [=](const Entry& entry) { return toValue(readField(entry, members...)); };
    set = [=](Entry& entry, const Value& value) { mutableField(entry, members...) = fromValue<T>(value); };
    return whenSectionExists(members...);
  }

  /// For whether an optional section is present.
  template <class Owner, class Section>
  PropertyBuilder& section(std::optional<Section> Owner::* member) {
    type = PropertyType::section;
    get = [=](const Entry& entry) { return readField(entry, member).has_value(); };
    set = [=](Entry& entry, const Value& value) {
      std::optional<Section>& current = mutableField(entry, member);
      current = std::get<bool>(value) ? std::optional(current.value_or(Section{})) : std::nullopt;
    };
    return *this;
  }

  /// For an enum field. `words` are in the order of its values.
  template <class... Members>
  PropertyBuilder& choice(const std::vector<std::string>& words, Members... members) {
    using T = std::remove_cvref_t<decltype(readField(Entry(), members...))>;
    type = PropertyType::choice;
    choices = words;
    get = [=](const Entry& entry) { return words[static_cast<std::size_t>(readField(entry, members...))]; };
    set = [=](Entry& entry, const Value& value) {
      const auto word = std::ranges::find(words, std::get<std::string>(value));
      if (word != words.end()) mutableField(entry, members...) = static_cast<T>(word - words.begin());
    };
    return whenSectionExists(members...);
  }

  /// For a path that has no asset to load.
  template <class Owner>
  PropertyBuilder& folder(std::string Owner::* member) {
    field(member).type = PropertyType::path;
    set = [=](Entry& entry, const Value& value) {
      std::ranges::replace(mutableField(entry, member) = std::get<std::string>(value), '\\', '/');
    };
    assetKind = AssetKind::folder;
    getAsset = [](const Entry& /*entry*/) { return SharedAsset(); };
    setAsset = [](Entry& /*entry*/, const SharedAsset& /*value*/) {};
    return *this;
  }

  /// For an AssetRef field.
  template <class... Members>
  PropertyBuilder& path(AssetKind kind, Members... members) {
    type = PropertyType::path;
    assetKind = kind;
    get = [=](const Entry& entry) { return readField(entry, members...).path; };
    set = [=](Entry& entry, const Value& value) {
      std::ranges::replace(mutableField(entry, members...).path = std::get<std::string>(value), '\\', '/');
    };
    getAsset = [=](const Entry& entry) { return readField(entry, members...).asset; };
    setAsset = [=](Entry& entry, SharedAsset value) { mutableField(entry, members...).asset = std::move(value); };
    return whenSectionExists(members...);
  }

  PropertyBuilder& range(double from, double to, const char* unitName = "") {
    min = from;
    max = to;
    unit = unitName;
    return *this;
  }

  PropertyBuilder& position() { return range(-kMaxCoordinate, kMaxCoordinate, "m"); }
  PropertyBuilder& angles() { return range(-kMaxCoordinate, kMaxCoordinate, "°"); }
  PropertyBuilder& length() { return range(kMinPositive, 2 * kMaxCoordinate, "m"); }

  PropertyBuilder& atMost(std::size_t count) {
    maxCount = count;
    return *this;
  }

  PropertyBuilder& refersTo(Kind kind) {
    if (type != PropertyType::ids) type = PropertyType::id;
    refKind = kind;
    return *this;
  }

  PropertyBuilder& optional(const char* meaning) {
    unsetMeaning = meaning;
    return *this;
  }

  PropertyBuilder& hideInForm() {
    isHiddenInForm = true;
    return *this;
  }

  PropertyBuilder& require() {
    required = true;
    return *this;
  }

  template <class Owner>
  PropertyBuilder& when(bool (*test)(const Owner&)) {
    applies = [=](const Entry& entry) { return test(static_cast<const Owner&>(entry)); };
    return *this;
  }

 private:
  template <class Owner, class Holder, class... Fields>
  PropertyBuilder& whenSectionExists(Holder Owner::* holder, Fields... /*fields*/) {
    if constexpr (kIsOptional<Holder> && sizeof...(Fields) > 0)
      applies = [=](const Entry& entry) { return readField(entry, holder).has_value(); };
    return *this;
  }
};

using PropertyRows = std::vector<Property>;

inline bool hasSurface(const Object& object) { return !object.cut() && !object.isEffectVolume(); }

/// In the order of Ease.
inline std::vector<std::string> easeWords() { return {"none", "in", "out", "in-out"}; }

PropertyRows vertexAnimationRows();
PropertyRows objectMotionRows();
PropertyRows bodyRows();
PropertyRows objectEffectRows();
PropertyRows portalTextureRows();
PropertyRows entityTypeRows();
PropertyRows fieldRows();
PropertyRows ruleRows();
PropertyRows actionRows();
PropertyRows walkRows();
PropertyRows waypointRows();

}  // namespace limen::inline level
