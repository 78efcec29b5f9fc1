// Levels and helpers for the tests of prefabs and entities.
#pragma once

#include "editor/edits/prefabs/instance_sync.h"
#include "editor/edits/property_edits.h"
#include "tests/io/yaml/level_text_helpers.h"

namespace limen::test {

/// In saved form. Two booths are linked by overrides, and a gate has two more that are linked within it.
inline constexpr const char* kBoothYard = R"(limen: 1
spawn: {space: yard, position: [0, 0, 6]}
materials:
  red: {color: "#ff0000"}
  green: {color: "#00ff00"}
entity_types:
  guard: {fields: [{name: health, type: number, default: "100"}, {name: post, type: reference}]}
prefabs:
  booth:
    objects:
      back: {shape: box, position: [0, 1.5, -0.1], size: [2, 3, 0.2], material: red}
      stool: {shape: box, position: [1.5, 0.25, 1], size: [0.5, 0.5, 0.5]}
    portals:
      door: {position: [0, 1.1, 0], size: [1.2, 2.2]}
    lights:
      lamp: {position: [0, 3.5, 1]}
    entities:
      keeper: {type: guard, position: [-1.5, 0.25, 1], properties: {post: door}}
    rules:
      ring: {when: {event: press, object: stool}, then: [{do: switch-off, light: lamp}, {do: timer, name: dark, seconds: 1}]}
      relight: {when: {event: timer, name: dark}, then: [{do: switch-on, light: lamp}, {do: signal, entity: keeper, name: wake}]}
  gate:
    instances:
      a: {prefab: booth, position: [-2.5, 0, 0], overrides: {door: {link: b/door}}}
      b: {prefab: booth, position: [2.5, 0, 0], overrides: {door: {link: a/door}}}
spaces:
  yard:
    objects:
      ground: {shape: box, position: [0, -0.5, 0], size: [60, 1, 60]}
      wall: {shape: box, position: [-12, 2, 0], size: [1, 4, 10]}
    instances:
      east: {prefab: booth, overrides: {door: {link: west/door}}}
      west: {prefab: booth, position: [8, 0, 0], rotation: [0, -90, 0], scale: 2, overrides: {door: {link: east/door}, back: {material: green}}}
      north: {prefab: gate, position: [0, 0, -12]}
)";

/// Runs an edit as the editor does. A failure leaves the draft as it was.
inline Result<> applyEdit(Draft& draft, const Edit& edit, EditScope scope = EditScope::prefab) {
  Draft edited = draft;
  return edit(edited)
      .and_then([&] { return updateInstances(draft.level, edited, scope); })
      .and_then([&] { return checkChanges({draft.level, edited.level}); })
      .map([&] { draft = edited; });
}

inline Edit setting(const Ref& ref, const char* key, const Value& value) {
  return [=](Draft& draft) { return setProperty(draft.level, {ref}, *findProperty(ref.kind, key), value); };
}

/// The lines of `after` that `before` lacks, trimmed.
inline QStringList newLines(const std::string& before, const std::string& after) {
  const QStringList old = QString::fromStdString(before).split('\n');
  QStringList lines;
  for (const QString& line : QString::fromStdString(after).split('\n')) {
    if (!old.contains(line)) lines << line.trimmed();
  }
  return lines;
}

}  // namespace limen::test
