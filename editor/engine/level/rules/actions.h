// The actions of rules. Each holds only the fields of its own type.
#pragma once

#include <utility>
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

/// Acts on one entry, or on all that a group holds.
struct TargetedAction {
  Id group;

  bool operator==(const TargetedAction&) const = default;
};

struct ObjectAction : TargetedAction {
  Id object;

  bool operator==(const ObjectAction&) const = default;
};
struct ShowAction : ObjectAction {};
struct HideAction : ObjectAction {};
struct PauseAction : ObjectAction {};
struct ResumeAction : ObjectAction {};

struct MotionAction : ObjectAction {
  double seconds = 0;
  Ease ease = Ease::none;
  bool toggles = false;  ///< goes back instead, if it was last sent to the same place

  bool operator==(const MotionAction&) const = default;
};
struct MoveAction : MotionAction {
  glm::dvec3 offset{0};  ///< from its position in the level

  bool operator==(const MoveAction&) const = default;
};
struct TurnAction : MotionAction {
  glm::dvec3 angles{0};  ///< from its rotation in the level, about its own axes

  bool operator==(const TurnAction&) const = default;
};

struct LightAction : TargetedAction {
  Id space;  ///< a light's id is unique only in its space
  Id light;

  bool operator==(const LightAction&) const = default;
};
struct SwitchOnAction : LightAction {};
struct SwitchOffAction : LightAction {};
struct DimAction : LightAction {
  double brightness = 0.5;  ///< multiplies the light's intensity
  double seconds = 0;

  bool operator==(const DimAction&) const = default;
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

struct SignalAction {
  Id entity;
  std::string name;

  bool operator==(const SignalAction&) const = default;
};

struct GravityAction {
  Id space;  ///< empty for the one that the player is in
  glm::dvec3 gravity = Space().gravity;

  bool operator==(const GravityAction&) const = default;
};

/// In the order of Action::Data.
enum class ActionType {
  relink,
  open,
  close,
  show,
  hide,
  move,
  turn,
  pause,
  resume,
  switchOn,
  switchOff,
  dim,
  set,
  add,
  timer,
  checkpoint,
  message,
  finish,
  signal,
  gravity
};

/// An item of Rule::then. Its id is empty.
struct Action : Entry {
  using Data =
      std::variant<RelinkAction, OpenAction, CloseAction, ShowAction, HideAction, MoveAction, TurnAction, PauseAction,
                   ResumeAction, SwitchOnAction, SwitchOffAction, DimAction, SetCounterAction, AddCounterAction,
                   TimerAction, CheckpointAction, MessageAction, FinishAction, SignalAction, GravityAction>;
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

  template <class T>
  T* as() {
    return const_cast<T*>(std::as_const(*this).as<T>());
  }

  bool operator==(const Action&) const = default;
};

/// Fields that the old and the new type share keep their values.
void setActionType(Action& action, ActionType type);

}  // namespace limen::inline level
