// Reads any bytes as a level and as a script. What opens is checked, compiled and written, and must open again.
#include <cstdlib>
#include <iostream>

#include "editor/checks/problems.h"
#include "editor/geometry/geometry.h"
#include "editor/geometry/outline.h"
#include "editor/level/level_file.h"
#include "editor/level/script_reader.h"
#include "editor/play/script.h"

namespace limen {
namespace {

void require(bool holds, const char* promise, const std::string& saved) {
  if (holds) return;
  std::cerr << "broken: " << promise << '\n' << saved;
  std::abort();
}

void tryLevel(std::string_view bytes) {
  const Examination found = examineLevel(bytes, "fuzz.yaml");
  if (!found.failures.empty()) {
    checkNamesAlone(found.level);
    return;
  }
  checkLevel(found.level);
  const Geometry geometry(found.level);
  found.level.objects.forEach([&](const Object& object) { geometry.formOf(object); });
  found.level.portals.forEach([](const Portal& portal) { openingOf(portal); });

  const std::string saved = writeLevel(found.level);
  const auto again = readLevel(saved, "saved.yaml");
  require(again.has_value(), "a saved level opens", saved);
  require(writeLevel(again->level) == saved, "a saved level saves to the same bytes", saved);
  const std::string json = writeLevelFor(found.level, "saved.json");
  require(readLevel(json, "saved.json").has_value(), "a level saved as JSON opens", json);
}

}  // namespace
}  // namespace limen

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  limen::tryLevel({data, size});
  static_cast<void>(limen::readScript({data, size}, "fuzz.yaml"));
  return 0;
}
