// Writes the rows of the table of properties, for the files that hold them.
#pragma once

#include <type_traits>

#include "editor/engine/level/properties/properties.h"

namespace limen::inline level::rows {

inline constexpr double kFarthest = 1e5;
inline constexpr double kSmallest = 1e-6;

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
  if (std::is_same_v<T, glm::dvec3>) return PropertyType::vector3;
  if (std::is_same_v<T, Color>) return PropertyType::color;
  if (std::is_same_v<T, std::vector<int>>) return PropertyType::integers;
  if (std::is_same_v<T, std::optional<std::vector<Id>>>) return PropertyType::ids;
  return std::is_same_v<T, std::string> ? PropertyType::text : PropertyType::points;
}

/// A part of an entry, such as its body. One that is left out reads as its defaults, and is added by writing to it.
template <class Part>
Part partOf(const Part& part) {
  return part;
}
template <class Part>
Part partOf(const std::optional<Part>& part) {
  return part.value_or(Part{});
}
template <class Part>
Part& ownPart(Part& part) {
  return part;
}
template <class Part>
Part& ownPart(std::optional<Part>& part) {
  return part ? *part : part.emplace();
}

/// Builds one Property, so that the tables read as rows.
struct PropertyBuilder : Property {
  PropertyBuilder(const char* name, const char* title, const char* sentence) {
    key = name;
    label = title;
    help = sentence;
  }

  template <class Owner, class T>
  PropertyBuilder& field(T Owner::* member) {
    type = typeFor<T>();
    get = [=](const Entry& entry) { return toValue(static_cast<const Owner&>(entry).*member); };
    set = [=](Entry& entry, const Value& value) { static_cast<Owner&>(entry).*member = fromValue<T>(value); };
    return *this;
  }

  template <class Owner, class Holder, class Part, class T>
  PropertyBuilder& field(Holder Owner::* part, T Part::* member) {
    type = typeFor<T>();
    get = [=](const Entry& entry) { return toValue(partOf(static_cast<const Owner&>(entry).*part).*member); };
    set = [=](Entry& entry, const Value& value) {
      ownPart(static_cast<Owner&>(entry).*part).*member = fromValue<T>(value);
    };
    if constexpr (!std::is_same_v<Holder, Part>) {
      applies = [=](const Entry& entry) { return (static_cast<const Owner&>(entry).*part).has_value(); };
    }
    return *this;
  }

  template <class Owner, class Part>
  PropertyBuilder& section(std::optional<Part> Owner::* part) {
    type = PropertyType::section;
    get = [=](const Entry& entry) { return (static_cast<const Owner&>(entry).*part).has_value(); };
    set = [=](Entry& entry, const Value& value) {
      std::optional<Part>& held = static_cast<Owner&>(entry).*part;
      held = std::get<bool>(value) ? std::optional(partOf(held)) : std::nullopt;
    };
    return *this;
  }

  /// `words` are in the order of the enumeration that `members` lead to.
  template <class Owner, class... Members>
  PropertyBuilder& choice(const std::vector<std::string>& words, Members... members) {
    type = PropertyType::choice;
    choices = words;
    get = [=](const Entry& entry) {
      return words[static_cast<std::size_t>((static_cast<const Owner&>(entry).*....*members))];
    };
    set = [=](Entry& entry, const Value& value) {
      auto& chosen = (static_cast<Owner&>(entry).*....*members);
      const auto word = std::ranges::find(words, std::get<std::string>(value));
      if (word != words.end()) chosen = static_cast<std::remove_reference_t<decltype(chosen)>>(word - words.begin());
    };
    return *this;
  }

  /// Nothing is loaded for it.
  template <class Owner>
  PropertyBuilder& folder(std::string Owner::* member) {
    field(member).type = PropertyType::path;
    set = [=](Entry& entry, const Value& value) {
      std::ranges::replace(static_cast<Owner&>(entry).*member = std::get<std::string>(value), '\\', '/');
    };
    assetKind = AssetKind::folder;
    loaded = [](const Entry& /*entry*/) { return SharedAsset(); };
    setLoaded = [](Entry& /*entry*/, const SharedAsset& /*value*/) {};
    return *this;
  }

  template <class Owner>
  PropertyBuilder& path(AssetKind kind, AssetRef Owner::* member) {
    return asset(
        kind, [=](const Entry& entry) { return static_cast<const Owner&>(entry).*member; },
        [=](Entry& entry) -> AssetRef& { return static_cast<Owner&>(entry).*member; });
  }

  template <class Read, class Write>
  PropertyBuilder& asset(AssetKind kind, Read read, Write write) {
    type = PropertyType::path;
    assetKind = kind;
    get = [=](const Entry& entry) { return read(entry).path; };
    set = [=](Entry& entry, const Value& value) {
      std::ranges::replace(write(entry).path = std::get<std::string>(value), '\\', '/');
    };
    loaded = [=](const Entry& entry) { return read(entry).asset; };
    setLoaded = [=](Entry& entry, SharedAsset value) { write(entry).asset = std::move(value); };
    return *this;
  }

  /// In a part that may be left out.
  template <class Owner, class Part, class T>
  PropertyBuilder& choiceIn(const std::vector<std::string>& words, std::optional<Part> Owner::* part,
                            T Part::* member) {
    type = PropertyType::choice;
    choices = words;
    get = [=](const Entry& entry) {
      return words[static_cast<std::size_t>(partOf(static_cast<const Owner&>(entry).*part).*member)];
    };
    set = [=](Entry& entry, const Value& value) {
      const auto word = std::ranges::find(words, std::get<std::string>(value));
      if (word != words.end()) ownPart(static_cast<Owner&>(entry).*part).*member = static_cast<T>(word - words.begin());
    };
    applies = [=](const Entry& entry) { return (static_cast<const Owner&>(entry).*part).has_value(); };
    return *this;
  }

  template <class Owner, class Holder, class Part>
  PropertyBuilder& picture(Holder Owner::* part, AssetRef Part::* member) {
    if constexpr (kIsOptional<Holder>)
      applies = [=](const Entry& entry) { return (static_cast<const Owner&>(entry).*part).has_value(); };
    return asset(
        AssetKind::image, [=](const Entry& entry) { return partOf(static_cast<const Owner&>(entry).*part).*member; },
        [=](Entry& entry) -> AssetRef& { return ownPart(static_cast<Owner&>(entry).*part).*member; });
  }

  PropertyBuilder& range(double from, double to, const char* measure = "") {
    least = from;
    most = to;
    unit = measure;
    return *this;
  }

  PropertyBuilder& position() { return range(-kFarthest, kFarthest, "m"); }
  PropertyBuilder& angles() { return range(-kFarthest, kFarthest, "°"); }
  PropertyBuilder& length() { return range(kSmallest, 2 * kFarthest, "m"); }

  PropertyBuilder& naming(Kind kind) {
    if (type != PropertyType::ids) type = PropertyType::id;
    names = kind;
    return *this;
  }

  PropertyBuilder& optional(const char* meaning) {
    unset = meaning;
    return *this;
  }

  PropertyBuilder& recorded() {
    isRecorded = true;
    return *this;
  }

  PropertyBuilder& needed() {
    required = true;
    return *this;
  }

  template <class Owner>
  PropertyBuilder& when(bool (*test)(const Owner&)) {
    applies = [=](const Entry& entry) { return test(static_cast<const Owner&>(entry)); };
    return *this;
  }
};

using Rows = std::vector<Property>;

Rows motionRows();
Rows objectEffectRows();
Rows paneRows();
Rows ruleRows();
Rows actionRows();
Rows walkRows();
Rows waypointRows();

}  // namespace limen::inline level::rows
