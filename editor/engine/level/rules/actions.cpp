#include "editor/engine/level/rules/actions.h"

#include "editor/engine/level/annotations.h"
#include "editor/engine/level/properties/properties.h"

namespace limen::inline level {

void setActionType(Action& action, ActionType type) {
  if (action.type() == type) return;
  static const auto kDefaults = []<class... Types>(const std::variant<Types...>& /*types*/) {
    return std::array{Action::Data(Types())...};
  }(Action::Data());
  const Action before = action;
  action.data = kDefaults[static_cast<std::size_t>(type)];
  for (const Property& property : propertiesOf(Kind::action)) {
    if (property.key != "do") property.set(action, property.get(before));
  }
  // Drop the keys kept from other action types, or they could now be written twice.
  changeAnnotations(action, [](Annotations& annotations) {
    std::erase_if(annotations.unknownKeys,
                  [](const UnknownKey& unknown) { return findProperty(Kind::action, unknown.key); });
  });
}

}  // namespace limen::inline level
