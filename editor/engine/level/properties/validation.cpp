// Validates values and entries. The reader and the edits share it, so every edited level can be reopened.
#include <numbers>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/free_shapes.h"
#include "editor/engine/level/mask_ids.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline level {
namespace {

bool matchesType(PropertyType type, const Value& value) {
  switch (type) {
    case PropertyType::flag:
    case PropertyType::section: return std::holds_alternative<bool>(value);
    case PropertyType::integer:
    case PropertyType::number: return std::holds_alternative<double>(value);
    case PropertyType::vector2: return std::holds_alternative<glm::dvec2>(value);
    case PropertyType::vector3: return std::holds_alternative<glm::dvec3>(value);
    case PropertyType::color: return std::holds_alternative<Color>(value);
    case PropertyType::points: return std::holds_alternative<std::vector<glm::dvec2>>(value);
    case PropertyType::positions: return std::holds_alternative<std::vector<glm::dvec3>>(value);
    case PropertyType::integers: return std::holds_alternative<std::vector<int>>(value);
    case PropertyType::texts:
    case PropertyType::ids: return std::holds_alternative<std::vector<Id>>(value);
    case PropertyType::text:
    case PropertyType::choice:
    case PropertyType::id:
    case PropertyType::path: return std::holds_alternative<std::string>(value);
  }
  return false;
}

bool hasControlCharacter(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char character) { return character < ' '; });
}

tl::unexpected<Failure> refuse(const Property& property, const std::string& cause) {
  return fail(inQuotes(property.key) + " " + cause);
}

Result<> checkNumbers(const Property& property, std::initializer_list<double> numbers) {
  for (const double number : numbers) {
    if (!std::isfinite(number)) return refuse(property, "must be a finite number");
    if (number <= 0 && property.min > 0 && property.type != PropertyType::integer &&
        property.type != PropertyType::integers) {
      return refuse(property, "must be greater than zero, not " + numberText(number));
    }
    if (number < property.min || number > property.max) {
      const std::string unit = property.unit.empty() || property.unit == "°" ? property.unit : " " + property.unit;
      return refuse(property, "must be from " + numberText(property.min) + " to " + numberText(property.max) + unit +
                                  ", not " + numberText(number));
    }
    if (property.type == PropertyType::integer && number != std::floor(number)) {
      return refuse(property, "must be a whole number, not " + numberText(number));
    }
  }
  return {};
}

Result<> checkChoice(const Property& property, const std::string& word) {
  if (std::ranges::find(property.choices, word) != property.choices.end()) return {};
  std::string words;
  for (const std::string& choice : property.choices) {
    if (!words.empty()) words += &choice == &property.choices.back() ? " or " : ", ";
    words += choice;
  }
  return refuse(property, "must be " + words + ", not " + inQuotes(word) + didYouMean(word, property.choices));
}

/// Accepts either winding: all exterior angles must have the same sign and add up to 360°.
bool isConvex(const std::vector<glm::dvec2>& points) {
  constexpr double kTolerance = 1e-6;
  double angleSum = 0;
  double absAngleSum = 0;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const glm::dvec2& vertex = points[(index + 1) % points.size()];
    const glm::dvec2 in = vertex - points[index];
    const glm::dvec2 out = points[(index + 2) % points.size()] - vertex;
    const double angle = std::atan2(in.x * out.y - in.y * out.x, glm::dot(in, out));
    if (glm::length(in) < kTolerance || std::abs(angle) > std::numbers::pi - kTolerance) return false;
    angleSum += angle;
    absAngleSum += std::abs(angle);
  }
  return std::abs(std::abs(angleSum) - 2 * std::numbers::pi) < kTolerance &&
         absAngleSum < 2 * std::numbers::pi + kTolerance;
}

Result<> checkObject(const Object& object) {
  const glm::dvec3& size = object.size();
  if (object.isFreeShape()) {
    if (Result<> valid = checkFreeShape(object); !valid) return valid;
  } else if (object.shape() != Shape::mesh && size == glm::dvec3(0)) {
    return fail("'size' is missing");
  }
  if (object.body() && !(object.isSolid() && object.isVisible())) return fail("a 'body' must be solid and visible");
  if (object.shape() == Shape::mesh && object.file().path.empty()) return fail("a mesh needs a 'file'");
  if (object.shape() == Shape::sphere && std::abs(size.x - size.y) + std::abs(size.x - size.z) > 1e-9 * size.x) {
    return fail("a sphere's 'size' must be three equal diameters");
  }
  if (object.cut() && object.body()) return fail("a cut cannot have a 'body'");
  if (object.parent == object.id) return fail("an object cannot be its own 'parent'");
  if (object.hinge() && (object.hinge()->limits[0] > 0 || object.hinge()->limits[1] < 0))
    return fail("'hinge.limits' must go from an angle of 0 or less to one of 0 or more");
  if (object.emitter() && object.groundFog()) return fail("an object cannot have both an 'emitter' and 'ground_fog'");
  if (object.isEffectVolume() && (object.shape() != Shape::box || object.cut() || object.body())) {
    return fail("only a box that is neither a cut nor a body can have an 'emitter' or 'ground_fog'");
  }
  return {};
}

Result<> checkPortal(const Portal& portal) {
  if (portal.outline != Outline::polygon) return {};
  if (portal.points.size() < 3) return fail("a polygon needs at least 3 'points'");
  if (!isConvex(portal.points)) return fail("a polygon's 'points' must go once around a convex outline");
  return {};
}

Result<> checkSpace(const Space& space) {
  const Lattice lattice = latticeOf(space);
  const auto refuseWrap = [](const std::string& cause) {
    return tl::unexpected(Failure{.cause = cause, .key = "wrap"});
  };
  int axes = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (lattice.size[axis] == 0) continue;
    if (lattice.size[axis] < kMinWrapPeriod)
      return refuseWrap("each of 'wrap.size' must be 0, or at least " + lengthText(kMinWrapPeriod));
    ++axes;
  }
  if (lattice.repeats <= maxRepeatsAlong(axes)) return {};
  return refuseWrap("'wrap.repeats' may be at most " + std::to_string(maxRepeatsAlong(axes)) +
                    " for a space that wraps along " + std::to_string(axes) + " axes");
}

Result<> checkSettings(const Settings& settings) {
  if (std::set(settings.reservedMaskIds.begin(), settings.reservedMaskIds.end()).size() >= kMaxMaskId) {
    return tl::unexpected(
        Failure{.cause = "'reserved_mask_ids' must leave a value for the portals", .key = "reserved_mask_ids"});
  }
  if (settings.player.height < 2 * settings.player.radius) {
    return tl::unexpected(
        Failure{.cause = "the player's 'height' must be at least twice its 'radius'", .key = "player"});
  }
  return {};
}

Result<> checkRule(const Rule& rule) {
  if (rule.condition.error().empty()) return {};
  return fail("'if' " + rule.condition.error() + ", as in: laps >= 2 and not lit");
}

Result<> checkWalk(const Walk& walk) {
  if (const Result<Script> script = parseWalkInput(walk.input); !script) return fail("'input' " + script.error().cause);
  if (walk.start && glm::length(walk.start->up) < 1e-6) return fail("'start.up' must not be zero");
  return {};
}

Result<> checkField(const EntityField& field) {
  if (Result<> valid = checkId(field.name); !valid) return valid;
  const std::string prefix = "the field " + inQuotes(field.name);
  if (field.type == FieldType::choice && field.choices.empty()) return fail(prefix + " needs 'choices'");
  if (field.range[0] > field.range[1]) return fail(prefix + " has a 'range' that ends before it starts");
  const Result<Value> value = parseFieldValue(field, field.defaultText);
  return value || field.defaultText.empty() ? Result<>() : fail("the default of " + value.error().cause);
}

Result<> checkEntityType(const EntityType& type) {
  std::unordered_set<std::string_view> names;
  for (const EntityField& field : type.fields) {
    if (!names.insert(field.name).second) return fail("there are two fields named " + inQuotes(field.name));
  }
  return {};
}

Result<> checkCustomProperties(const CustomProperties& properties) {
  std::unordered_set<std::string_view> names;
  for (const auto& [name, text] : properties) {
    if (auto checked = checkId(name); !checked) return checked;
    if (!names.insert(name).second) return fail("there are two custom properties named " + inQuotes(name));
  }
  return {};
}

Result<> checkEntryWithoutItems(Kind kind, const Entry& entry) {
  if (auto checked = kind == Kind::settings || isItem(kind) ? Result<>() : checkId(entry.id); !checked) return checked;
  if (auto checked = checkCustomProperties(entry.properties); !checked) return checked;
  for (const Property& property : propertiesOf(kind)) {
    if (auto checked = checkValue(property, property.get(entry)); !checked) return checked;
  }
  if (kind == Kind::settings) return checkSettings(static_cast<const Settings&>(entry));
  if (kind == Kind::space) return checkSpace(static_cast<const Space&>(entry));
  if (kind == Kind::object) return checkObject(static_cast<const Object&>(entry));
  if (kind == Kind::portal) return checkPortal(static_cast<const Portal&>(entry));
  if (kind == Kind::entityType) return checkEntityType(static_cast<const EntityType&>(entry));
  if (kind == Kind::field) return checkField(static_cast<const EntityField&>(entry));
  if (kind == Kind::rule) return checkRule(static_cast<const Rule&>(entry));
  if (kind == Kind::walk) return checkWalk(static_cast<const Walk&>(entry));
  if (const auto* counter = kind == Kind::action ? static_cast<const Action&>(entry).as<CounterAction>() : nullptr)
    return checkCounterName(counter->name);
  if (kind == Kind::group && static_cast<const Group&>(entry).group == entry.id) {
    return fail("a group cannot contain itself");
  }
  return {};
}

/// `next` is the field that names another entry of the table.
template <class T, class Field>
std::vector<const T*> entriesInCycles(const Table<T>& table, Field next) {
  std::vector<const T*> inCycles;
  std::unordered_map<const T*, const T*> reachedFrom;
  for (const T* start : table.inOrder()) {
    if ((start->*next).empty()) continue;
    const T* entry = start;
    while (entry && reachedFrom.emplace(entry, start).second) entry = table.find(entry->*next);
    if (!entry || reachedFrom[entry] != start) continue;
    // The chain from `start` ran into itself, so `entry` is on a new cycle.
    const T* first = entry;
    do {
      inCycles.push_back(entry);
      entry = table.find(entry->*next);
    } while (entry != first);
  }
  return inCycles;
}

}  // namespace

Result<> checkValue(const Property& property, const Value& value) {
  if (std::holds_alternative<std::monostate>(value)) {
    return property.unsetMeaning.empty() ? refuse(property, "needs a value") : Result<>();
  }
  if (!matchesType(property.type, value)) return refuse(property, "cannot take that kind of value");
  if (property.type == PropertyType::choice) return checkChoice(property, std::get<std::string>(value));
  if (property.type == PropertyType::path && hasControlCharacter(std::get<std::string>(value))) {
    return refuse(property, "has a control character, perhaps from a backslash in double quotes; write paths with '/'");
  }
  if (const auto* number = std::get_if<double>(&value)) return checkNumbers(property, {*number});
  if (const auto* pair = std::get_if<glm::dvec2>(&value)) return checkNumbers(property, {pair->x, pair->y});
  if (const auto* xyz = std::get_if<glm::dvec3>(&value)) return checkNumbers(property, {xyz->x, xyz->y, xyz->z});
  if (const auto* integers = std::get_if<std::vector<int>>(&value)) {
    for (const double integer : *integers) {
      if (auto checked = checkNumbers(property, {integer}); !checked) return checked;
    }
  }
  if (const auto* points = std::get_if<std::vector<glm::dvec2>>(&value)) {
    if (points->size() > property.maxCount)
      return refuse(property, "may be at most " + std::to_string(property.maxCount));
    for (const glm::dvec2& point : *points) {
      if (auto checked = checkNumbers(property, {point.x, point.y}); !checked) return checked;
    }
  }
  if (const auto* points = std::get_if<std::vector<glm::dvec3>>(&value)) {
    if (points->size() > property.maxCount)
      return refuse(property, "may be at most " + std::to_string(property.maxCount));
    for (const glm::dvec3& point : *points) {
      if (auto checked = checkNumbers(property, {point.x, point.y, point.z}); !checked) return checked;
    }
  }
  return {};
}

Result<> checkId(std::string_view id) {
  if (id.empty()) return fail("a name cannot be empty");
  if (id.size() > kMaxKeyBytes) return fail("a name may be at most " + std::to_string(kMaxKeyBytes) + " bytes long");
  if (hasControlCharacter(id)) {
    return fail("a name cannot hold a line break, a tab or another control character");
  }
  return {};
}

Result<> checkEntry(Kind kind, const Entry& entry) {
  Result<> checked;
  visitEntryAndItems(kind, entry, [&](Kind partKind, const Entry& part) {
    if (checked) checked = checkEntryWithoutItems(partKind, part);
  });
  return checked;
}

std::vector<const Group*> groupsInCycles(const Level& level) { return entriesInCycles(level.groups, &Group::group); }
std::vector<const Object*> parentsInCycles(const Level& level) {
  return entriesInCycles(level.objects, &Object::parent);
}

}  // namespace limen::inline level
