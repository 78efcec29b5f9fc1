#include "editor/level/actions.h"

#include "editor/level/properties.h"
#include "editor/level/remarks.h"

namespace limen {

void setActionType(Action& action, ActionType type) {
  if (action.type() == type) return;
  static const auto kDefaults = []<class... Types>(const std::variant<Types...>& /*types*/) {
    return std::array{Action::Data(Types())...};
  }(Action::Data());
  const Action before = action;
  action.data = kDefaults[static_cast<std::size_t>(type)];
  for (const Property& property : propertiesOf(Kind::action)) {
    if (property.type != Type::choice) property.set(action, property.get(before));
  }
  // A file may have had keys of other types, which could now be written twice.
  changeRemarks(action, [](Remarks& remarks) {
    std::erase_if(remarks.unknown, [](const UnknownKey& unknown) { return findProperty(Kind::action, unknown.key); });
  });
}

}  // namespace limen
