// What rules mean, as cases that Limen and the Godot add-on must both pass.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/rule_levels.h"

namespace limen::test {

struct RuleCase {
  const char* name;
  std::vector<std::string> rules;  ///< for kRulesYard
  const char* input;               ///< as in a kept walk
  std::map<std::string, int> counters;
  const char* space = "here";  ///< where the player ends

  std::string levelText() const {
    std::string text = kRulesYard;
    for (std::size_t index = 0; index < rules.size(); ++index)
      text += "  r" + std::to_string(index) + ": {" + rules[index] + "}\n";
    return text;
  }
};

/// A rule that adds 1 to a counter.
inline std::string counting(const std::string& when, const std::string& name = "n") {
  return "when: {" + when + "}, then: [{do: add, name: " + name + "}]";
}

inline std::vector<RuleCase> ruleCases() {
  const std::string press = "when: {event: press, object: button}, ";
  const std::string porch = "when: {event: enter, volume: porch}, ";
  const std::string door = "event: cross, portal: door";
  const std::string plate = ", object: plate, who: anyone";
  return {
      {"a volume is entered and left",
       {counting("event: enter, volume: porch"), counting("event: leave, volume: porch", "out"),
        counting("event: enter, volume: porch, who: body", "body")},
       "w0,1 200 w0,-1 80",
       {{"n", 2}, {"out", 1}}},
      {"a crossing has a direction and a number",
       {counting(door), counting(door + ", direction: out", "out"),
        counting(door + ", direction: either, nth: 3", "third")},
       "w0,1 360 w0,-1 144 w0,1 144",
       {{"n", 2}, {"out", 1}, {"third", 1}},
       "hall"},
      {"a button must be aimed at and in reach",
       {counting("event: press, object: button")},
       "g 12 t90 g 12 w0,-1 120 w0,0 24 g 12",
       {{"n", 1}}},
      {"a plate is stepped on and off",
       {counting("event: step-on" + plate), counting("event: step-off" + plate, "off")},
       "w0,1 270",
       {{"n", 1}, {"off", 1}}},
      {"a moved body holds a plate down",
       {"then: [{do: move, object: crate, offset: [-7.3, 0.1, 0]}]", counting("event: step-on" + plate),
        counting("event: step-off" + plate, "off")},
       "60 w0,1 270",
       {{"n", 1}}},
      {"things come into sight and leave it",
       {counting("event: in-sight, object: statue"), counting("event: out-of-sight, object: statue", "out")},
       "24 t180 24 t180 24",
       {{"n", 2}, {"out", 1}}},
      {"what is behind a wall is not in sight",
       {"then: [{do: show, object: ghost}, {do: move, object: statue, offset: [-4, 0, 18]}]",
        counting("event: in-sight, object: statue, nth: 2"), counting("event: in-sight, object: ghost", "wall")},
       "t180 48",
       {{"wall", 1}}},
      {"a timer repeats on time",
       {"then: [{do: timer, name: tick, seconds: 0.5}]",
        "when: {event: timer, name: tick}, then: [{do: add, name: n}, {do: timer, name: tick, seconds: 0.5}]"},
       "241",
       {{"n", 4}}},
      {"two rules make a toggle",
       {press + "if: lit, then: [{do: set, name: lit, value: 0}, {do: add, name: off}]",
        press + "if: not lit, then: [{do: set, name: lit}]"},
       "t90 g 6 g 6 g 6",
       {{"lit", 1}, {"off", 1}}},
      {"conditions compare and combine",
       {"then: [{do: set, name: a, value: 3}]", "if: a>=3 and not b or c, " + counting("event: count, name: a", "yes"),
        "if: a < 3 or a != 3 or b = 1, " + counting("event: count, name: a", "no")},
       "6",
       {{"a", 3}, {"yes", 1}}},
      {"once means once", {"once: true, " + counting("event: press, object: button")}, "t90 g 6 g 6", {{"n", 1}}},
      {"rules that trigger each other run once a tick",
       {"then: [{do: add, name: n}]", counting("event: count, name: n")},
       "10",
       {{"n", 10}}},
      {"a relinked door leads elsewhere",
       {porch + "then: [{do: relink, portal: door, to: attic-door}]"},
       "w0,1 360",
       {},
       "attic"},
      {"a closed door is solid", {"then: [{do: close, portal: door}]", counting(door)}, "w0,1 360", {}},
      {"a door does not close on the player",
       {"when: {" + door + "}, then: [{do: close, portal: door}]", counting(door + ", direction: out")},
       "w0,1 308 w0,-1 60",
       {{"n", 1}}},
      {"a shown object is solid",
       {"then: [{do: show, object: ghost}]", counting("event: enter, volume: porch")},
       "t180 w0,1 240 w0,-1 240",
       {{"n", 1}}},
      {"an object is not shown where the player is",
       {"then: [{do: timer, name: t, seconds: 1.1}]",
        "when: {event: timer, name: t}, then: [{do: show, object: ghost}]", counting("event: enter, volume: porch")},
       "t180 w0,1 124 w0,0 60 w0,1 120 w0,-1 600",
       {}},
      {"a rule waits while its change would be seen",
       {"unseen: true, then: [{do: hide, object: statue}, {do: add, name: n}]"},
       "120",
       {}},
      {"and then counts each time that it was triggered",
       {press + "unseen: true, then: [{do: hide, object: button}, {do: add, name: n}]"},
       "t90 g 12 g 12 t180 48",
       {{"n", 2}}},
      {"a mover gets in the way",
       {"then: [{do: move, object: statue, offset: [-4, 0, 8], seconds: 1}]", counting("event: enter, volume: porch")},
       "130 w0,1 240",
       {}},
      {"a fall ends at the checkpoint",
       {press + "then: [{do: checkpoint, volume: porch}, {do: hide, object: lawn}, {do: timer, name: t, seconds: 2}]",
        "when: {event: timer, name: t}, then: [{do: show, object: lawn}]", counting("event: enter, volume: porch")},
       "t90 g 480",
       {{"n", 1}}},
      {"a body that is hidden as it crosses counts once",
       {"then: [{do: move, object: crate, offset: [-8, 2, -2.5]}, {do: gravity, gravity: [0, 0, -9]}]",
        "when: {" + door + ", who: body}, then: [{do: hide, object: crate}, {do: add, name: n}]"},
       "90",
       {{"n", 1}}},
      {"gravity changes",
       {"then: [{do: gravity, gravity: [0, 0, -4]}]", counting("event: enter, volume: porch")},
       "200",
       {{"n", 1}}},
  };
}

}  // namespace limen::test
