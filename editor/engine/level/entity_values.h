// The typed values of entities.
#pragma once

#include "editor/engine/level/properties/properties.h"
#include "renderer/core/aabb.h"

namespace limen::inline level {

/// Null if the entry has no such custom property.
const std::string* customValueOf(const Entry& entry, std::string_view name);
void setCustomValue(Entry& entry, const std::string& name, const std::string& text);

/// Empty if the entity's type does not exist.
std::span<const EntityField> fieldsOf(const Level& level, const Entity& entity);

/// Describes a field as a form or checkValue() needs it. It has no accessors.
Property propertyOf(const EntityField& field);

/// Empty text is zero, false, black or the first choice. A vector or a colour may be three numbers.
Result<Value> parseFieldValue(const EntityField& field, const std::string& text);
std::string fieldText(const Value& value);

/// The entity's own value if it has a valid one, and otherwise the field's default.
Value valueOf(const Entity& entity, const EntityField& field);

/// The kinds that a reference field can name, in the order in which they are searched.
inline constexpr std::array kEntityTargetKinds{Kind::entity, Kind::object, Kind::portal, Kind::group, Kind::volume};
std::optional<Ref> findEntityTarget(const Level& level, const Id& id);

/// Its volume or its marker, along its own axes.
renderer::Aabb localBoundsOf(const Level& level, const Entity& entity);

}  // namespace limen::inline level
