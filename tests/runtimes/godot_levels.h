// Small levels for what the Godot add-on plays, each with the input that shows it.
#pragma once

#include <string>
#include <vector>

namespace limen::test {

struct PlayCase {
  const char* name;
  std::string level;
  const char* input;  ///< as in a kept walk
};

/// A lawn with the player at the origin. `keys` go at the top, `objects` among the objects, and `rest` after those.
inline std::string lawnText(const std::string& objects, const std::string& rest = {}, const std::string& keys = {}) {
  return "limen: 1\n" + keys + "spaces:\n  here:\n    objects:\n" +
         "      lawn: {shape: box, position: [0, -0.5, 0], size: [40, 1, 40]}\n" + objects + rest;
}

inline std::vector<PlayCase> playCases() {
  const std::string wall = "      wall: {shape: box, position: [0, 4, -4.5], size: [8, 8, 1]}\n";
  return {
      {"crouching", lawnText("      beam: {shape: box, position: [0, 1.8, -4], size: [4, 1, 2]}\n"),
       "w0,1 120 c1 90 c0 180"},
      {"a ferry",
       lawnText("      deck: {shape: box, position: [0, 0.1, -2], size: [6, 0.2, 3], path: {points: [[8, 0, 0]], "
                "speed: 2}}\n"),
       "w0,1 60 w0,0 120 j 180"},
      {"a turntable",
       lawnText("      disc: {shape: cylinder, position: [0, 0.1, -3], size: [5, 0.2, 5], spin: [0, 40, 0]}\n"),
       "w0,1 50 w0,0 240 w0,1 40"},
      {"a group that turns",
       lawnText(
           "      bar: {shape: box, position: [0, 1, -3], size: [4, 2, 0.2], group: gate}\n"
           "      post: {shape: box, position: [6, 1, -3], size: [0.2, 2, 0.2], group: gate}\n",
           "    groups: {gate: {}}\nrules: {r: {then: [{do: turn, group: gate, angles: [0, 90, 0], seconds: 1}]}}\n"),
       "130 w0,1 180 w1,0 180"},
      {"a press that would crush",
       lawnText("      press: {shape: box, position: [0, 3, 0], size: [2, 1, 2], path: {points: [[0, -2.5, 0]], mode: "
                "once}}\n"),
       "360 w0,1 120"},
      {"a portal that sweeps over the player",
       lawnText("      frame: {shape: box, position: [0, 3.5, -3], size: [2, 1, 0.2], path: {points: [[0, 0, 6]], "
                "mode: once, speed: 2}}\n",
                "    portals:\n      in: {position: [0, 1.5, -3], size: [2, 3], link: out, parent: frame}\n"
                "      out: {position: [10, 1.5, 0], size: [2, 3], link: in}\n"),
       "360"},
      {"climbing out of a floor",
       lawnText(wall,
                "    portals:\n      door: {position: [0, 1.25, -4], size: [2, 2.5], link: pit}\n"
                "      pit: {position: [10, 0, 0], rotation: [-90, 0, 0], size: [2, 2.5], link: door}\n"),
       "w0,1 130 w0,0 300"},
      {"a mirror",
       lawnText("",
                "    portals: {glass: {position: [0, 1.5, -2], rotation: [0, 180, 0], size: [3, 3], mirror: true}}\n"),
       "w0,1 120"},
      {"wrap",
       lawnText("      step: {shape: box, position: [0, 0.1, 19], size: [4, 0.2, 4]}\n"
                "      wall: {shape: box, position: [0, 1, 10], size: [4, 2, 1]}\n",
                "    wrap: {size: [40, 0, 40]}\n"),
       "w0,1 840"},
      {"a wall to walk on", lawnText(wall, "", "player: {wall_walk: true}\n"), "w0,1 120 w0,0 g 240 w0,1 90"},
      {"a gravity volume",
       lawnText(wall, "    volumes: {v: {position: [0, 4, -3], size: [8, 8, 2], gravity: [0, 0, -9]}}\n"),
       "w0,1 70 w0,0 300"},
      {"a throw",
       lawnText("      crate: {shape: box, position: [0, 0.3, -1.5], size: [0.6, 0.6, 0.6], body: {}}\n" + wall),
       "l-42 g 30 l42 60 x 240"},
      {"a hole that a rule shows",
       lawnText(
           wall + "      hole: {shape: arch, position: [0, 1.5, -4.5], size: [2, 3, 2], cut: true, absent: true}\n",
           "rules:\n  a: {then: [{do: timer, name: t, seconds: 2}]}\n"
           "  b: {when: {event: timer, name: t}, then: [{do: show, object: hole}]}\n"),
       "w0,1 200 w0,0 100 w0,1 120"},
      {"a hole that moves",
       lawnText("      pit: {shape: box, position: [4, 0, 0], size: [2, 1, 2], cut: true, path: {points: [[-4, 0, 0]], "
                "mode: once, speed: 2}}\n"),
       "360"},
      {"a changing hole in a copy",
       lawnText("      wall: {shape: box, position: [0, 2, 15], size: [8, 4, 1]}\n"
                "      hole: {shape: box, position: [0, 1.5, 15], size: [2, 3, 2], cut: true, absent: true}\n",
                "    wrap: {size: [0, 0, 29.5]}\nrules: {r: {then: [{do: show, object: hole}]}}\n"),
       "w0,1 600"},
      {"an absent part of a body",
       lawnText("      cart: {shape: box, position: [3, 0.5, -2], size: [1, 1, 1], body: {mass: 900}}\n"
                "      arm: {shape: box, position: [1, 0.6, -2], size: [3, 0.8, 0.2], parent: cart, absent: true}\n"),
       "w0,1 120"},
      {"a hinge",
       lawnText("      leaf: {shape: box, position: [0.5, 1.1, -3], size: [2, 2, 0.1], pivot: [1, 0, 0], body: "
                "{velocity: [0, 0, -2]}, "
                "hinge: {limits: [-40, 10], friction: 3}}\n"),
       "480"},
  };
}

}  // namespace limen::test
