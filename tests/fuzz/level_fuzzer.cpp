// Reads any bytes as a level and as a script. What opens is checked, compiled and written, and must open again.
#include <cstdlib>
#include <iostream>

#include "editor/checks/problems.h"
#include "editor/engine/gameplay/script_player.h"
#include "editor/engine/geometry/geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/io/yaml/level_file.h"
#include "editor/io/yaml/script_reader.h"

namespace limen {
namespace {

void require(bool holds, const char* promise, const std::string& saved) {
  if (holds) return;
  std::cerr << "broken: " << promise << '\n' << saved;
  std::abort();
}

void tryLevel(std::string_view bytes) {
  const limen::io::ParseReport found = limen::io::examineLevel(bytes, "fuzz.yaml");
  if (!found.failures.empty()) {
    checks::checkNamesAlone(found.level);
    return;
  }
  checks::checkLevel(found.level);
  const Geometry geometry(found.level);
  found.level.objects.forEach([&](const Object& object) { geometry.csgOf(object); });
  found.level.portals.forEach([](const Portal& portal) { openingOf(portal); });

  const std::string saved = limen::io::writeLevel(found.level);
  const auto again = limen::io::readLevel(saved, "saved.yaml");
  require(again.has_value(), "a saved level opens", saved);
  require(io::writeLevel(again->level) == saved, "a saved level saves to the same bytes", saved);
  const std::string json = limen::io::writeLevelFor(found.level, "saved.json");
  require(io::readLevel(json, "saved.json").has_value(), "a level saved as JSON opens", json);
}

}  // namespace
}  // namespace limen

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  limen::tryLevel({data, size});
  static_cast<void>(io::readScript({data, size}, "fuzz.yaml"));
  return 0;
}
