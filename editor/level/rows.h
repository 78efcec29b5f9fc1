// Writes the rows of the table of properties, for the files that hold them.
#pragma once

#include <type_traits>

#include "editor/level/properties.h"

namespace limen::rows {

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
constexpr Type typeFor() {
  if (std::is_same_v<T, bool>) return Type::flag;
  if (std::is_same_v<T, int> || std::is_same_v<T, std::optional<int>>) return Type::integer;
  if (std::is_same_v<T, double>) return Type::number;
  if (std::is_same_v<T, glm::dvec2>) return Type::vector2;
  if (std::is_same_v<T, glm::dvec3>) return Type::vector3;
  if (std::is_same_v<T, Color>) return Type::color;
  if (std::is_same_v<T, std::vector<int>>) return Type::integers;
  if (std::is_same_v<T, std::optional<std::vector<Id>>>) return Type::ids;
  return std::is_same_v<T, std::string> ? Type::text : Type::points;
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
struct Row : Property {
  Row(const char* name, const char* title, const char* sentence) {
    key = name;
    label = title;
    help = sentence;
  }

  template <class Owner, class T>
  Row& field(T Owner::* member) {
    type = typeFor<T>();
    get = [=](const Entry& entry) { return toValue(static_cast<const Owner&>(entry).*member); };
    set = [=](Entry& entry, const Value& value) { static_cast<Owner&>(entry).*member = fromValue<T>(value); };
    return *this;
  }

  template <class Owner, class Holder, class Part, class T>
  Row& field(Holder Owner::* part, T Part::* member) {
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
  Row& section(std::optional<Part> Owner::* part) {
    type = Type::section;
    get = [=](const Entry& entry) { return (static_cast<const Owner&>(entry).*part).has_value(); };
    set = [=](Entry& entry, const Value& value) {
      std::optional<Part>& held = static_cast<Owner&>(entry).*part;
      held = std::get<bool>(value) ? std::optional(partOf(held)) : std::nullopt;
    };
    return *this;
  }

  /// `words` are in the order of the enumeration that `members` lead to.
  template <class Owner, class... Members>
  Row& choice(const std::vector<std::string>& words, Members... members) {
    type = Type::choice;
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
  Row& folder(std::string Owner::* member) {
    field(member).type = Type::path;
    set = [=](Entry& entry, const Value& value) {
      std::ranges::replace(static_cast<Owner&>(entry).*member = std::get<std::string>(value), '\\', '/');
    };
    assetKind = AssetKind::folder;
    loaded = [](const Entry& /*entry*/) { return Loaded(); };
    setLoaded = [](Entry& /*entry*/, const Loaded& /*value*/) {};
    return *this;
  }

  template <class Owner>
  Row& path(AssetKind kind, std::string Owner::* member, Loaded Owner::* asset) {
    folder(member).assetKind = kind;
    loaded = [=](const Entry& entry) { return static_cast<const Owner&>(entry).*asset; };
    setLoaded = [=](Entry& entry, Loaded value) { static_cast<Owner&>(entry).*asset = std::move(value); };
    return *this;
  }

  /// In a part that may be left out.
  template <class Owner, class Part, class T>
  Row& choiceIn(const std::vector<std::string>& words, std::optional<Part> Owner::* part, T Part::* member) {
    type = Type::choice;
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
  Row& picture(Holder Owner::* part, std::string Part::* member, Loaded Part::* asset) {
    field(part, member).type = Type::path;
    set = [=](Entry& entry, const Value& value) {
      std::ranges::replace(ownPart(static_cast<Owner&>(entry).*part).*member = std::get<std::string>(value), '\\', '/');
    };
    assetKind = AssetKind::image;
    loaded = [=](const Entry& entry) { return partOf(static_cast<const Owner&>(entry).*part).*asset; };
    setLoaded = [=](Entry& entry, Loaded value) {
      ownPart(static_cast<Owner&>(entry).*part).*asset = std::move(value);
    };
    return *this;
  }

  Row& range(double from, double to, const char* measure = "") {
    least = from;
    most = to;
    unit = measure;
    return *this;
  }

  Row& position() { return range(-kFarthest, kFarthest, "m"); }
  Row& angles() { return range(-kFarthest, kFarthest, "°"); }
  Row& length() { return range(kSmallest, 2 * kFarthest, "m"); }

  Row& naming(Kind kind) {
    if (type != Type::ids) type = Type::id;
    names = kind;
    return *this;
  }

  Row& optional(const char* meaning) {
    unset = meaning;
    return *this;
  }

  Row& recorded() {
    isRecorded = true;
    return *this;
  }

  Row& needed() {
    required = true;
    return *this;
  }

  template <class Owner>
  Row& when(bool (*test)(const Owner&)) {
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

}  // namespace limen::rows
