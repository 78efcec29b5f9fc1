// The property tables of entity types and their fields.
#include "editor/engine/level/properties/property_builder.h"

namespace limen::inline level {
namespace {

template <FieldType... types>
bool hasFieldType(const EntityField& field) {
  return ((field.type == types) || ...);
}

}  // namespace

// clang-format off
PropertyRows entityTypeRows() {
  return {
    PropertyBuilder("help", "Help", "What its entities are for.").field(&EntityType::help),
    PropertyBuilder("volume", "Volume", "Its entities are boxes of any size, and not points.").field(&EntityType::isVolume),
    PropertyBuilder("size", "Size", "The size of a point's marker, or of a new volume.").field(&EntityType::size).length(),
    PropertyBuilder("centre", "Centre", "The middle of a point's marker, from its position.").field(&EntityType::centre).position(),
    PropertyBuilder("color", "Colour", "The colour of its outline in the editor.").field(&EntityType::color),
    PropertyBuilder("icon", "Icon", "An image that the editor shows on a point's marker.").path(AssetKind::image, &EntityType::icon),
    PropertyBuilder("model", "Model", "A model that the editor fits into a point's marker.").path(AssetKind::model, &EntityType::model),
  };
}

PropertyRows fieldRows() {
  return {
    PropertyBuilder("name", "Name", "Its key among an entity's properties.").field(&EntityField::name).require(),
    PropertyBuilder("type", "Type", "What it holds. A reference is the id of an entity, an object, a portal, a group or a volume.")
        .choice({"text", "number", "integer", "flag", "choice", "color", "vector", "reference"}, &EntityField::type),
    PropertyBuilder("default", "Default", "Its value for an entity that gives none.").field(&EntityField::defaultText),
    PropertyBuilder("label", "Label", "What the form calls it. The default is its name.").field(&EntityField::label),
    PropertyBuilder("help", "Help", "The form's tooltip.").field(&EntityField::help),
    PropertyBuilder("range", "Range", "The least and the greatest number that it takes.")
        .field(&EntityField::range).range(-1e12, 1e12).when(hasFieldType<FieldType::number, FieldType::integer, FieldType::vector>),
    PropertyBuilder("choices", "Choices", "The values of a choice.").field(&EntityField::choices).when(hasFieldType<FieldType::choice>),
    PropertyBuilder("labels", "Labels", "What the form calls each of them.").field(&EntityField::choiceLabels).when(hasFieldType<FieldType::choice>),
    PropertyBuilder("packed_in", "Packed in", "In a Quake map, the key whose number has this flag as one bit, such as spawnflags.")
        .field(&EntityField::packedIn).when(hasFieldType<FieldType::flag>),
    PropertyBuilder("bit", "Bit", "The value of that bit.").field(&EntityField::bit).range(1, 1 << 30).when(hasFieldType<FieldType::flag>),
    PropertyBuilder("fractional", "Fractional", "In a Quake map, this colour goes from 0 to 1, and not to 255.")
        .field(&EntityField::isFractional).when(hasFieldType<FieldType::color>),
  };
}
// clang-format on

}  // namespace limen::inline level
