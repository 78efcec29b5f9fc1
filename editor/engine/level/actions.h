// The actions of rules. Each holds only the fields of its own type.
#pragma once

#include <variant>

#include "editor/engine/level/entries.h"

namespace limen::inline level {

struct PortalAction {
  Id portal;
  bool bothWays = true;

  bool operator==(const PortalAction&) const = default;
};
struct RelinkAction : PortalAction {
  Id to;

  bool operator==(const RelinkAction&) const = default;
};
struct OpenAction : PortalAction {};
struct CloseAction : PortalAction {};

struct ObjectAction {
  Id object;

  bool operator==(const ObjectAction&) const = default;
};
struct ShowAction : ObjectAction {};
struct HideAction : ObjectAction {};
struct MoveAction : ObjectAction {
  glm::dvec3 offset{0};  ///< from the object's position in the level
  double seconds = 0;

  bool operator==(const MoveAction&) const = default;
};

struct CounterAction {
  std::string name;
  int value = 1;

  bool operator==(const CounterAction&) const = default;
};
struct SetCounterAction : CounterAction {};
struct AddCounterAction : CounterAction {};

struct TimerAction {
  std::string name;
  double seconds = 0;

  bool operator==(const TimerAction&) const = default;
};

struct CheckpointAction {
  Id volume;  ///< empty for the player's current position

  bool operator==(const CheckpointAction&) const = default;
};

struct TextAction {
  std::string text;

  bool operator==(const TextAction&) const = default;
};
struct MessageAction : TextAction {};
struct FinishAction : TextAction {};

/// In the order of Action::Data.
enum class ActionType { relink, open, close, show, hide, move, set, add, timer, checkpoint, message, finish };

/// An item of Rule::then. Its id is empty.
struct Action : Entry {
  using Data = std::variant<RelinkAction, OpenAction, CloseAction, ShowAction, HideAction, MoveAction, SetCounterAction,
                            AddCounterAction, TimerAction, CheckpointAction, MessageAction, FinishAction>;
  Data data = MessageAction();

  ActionType type() const { return static_cast<ActionType>(data.index()); }

  /// Null unless `data` holds a T or a type derived from T.
  template <class T>
  const T* as() const {
    const auto cast = []<class Alternative>(const Alternative& alternative) -> const T* {
      if constexpr (std::is_base_of_v<T, Alternative>) return &alternative;
      return nullptr;
    };
    return std::visit(cast, data);
  }

  bool operator==(const Action&) const = default;
};

/// Fields that the old and the new type share keep their values.
void setActionType(Action& action, ActionType type);

}  // namespace limen::inline level
