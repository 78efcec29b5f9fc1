// Parses arbitrary bytes as a level and as a script. A valid level is checked and compiled, and must round-trip.
#include <cstdlib>
#include <iostream>

#include "editor/checks/problems.h"
#include "editor/engine/geometry/geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/io/yaml/level_file.h"
#include "editor/io/yaml/script_reader.h"

namespace limen {
namespace {

void require(bool condition, const char* invariant, const std::string& saved) {
  if (condition) return;
  std::cerr << "broken: " << invariant << '\n' << saved;
  std::abort();
}

void fuzzLevel(std::string_view bytes) {
  const limen::io::ParseReport parsed = limen::io::parseLevel(bytes, "fuzz.yaml");
  if (!parsed.failures.empty()) {
    checks::checkReferencesOnly(parsed.level);
    return;
  }
  checks::checkLevel(parsed.level);
  const Geometry geometry(parsed.level);
  parsed.level.objects.forEach([&](const Object& object) { geometry.csgOf(object); });
  parsed.level.portals.forEach([](const Portal& portal) { openingOf(portal); });

  const std::string saved = limen::io::writeLevel(parsed.level);
  const auto reloaded = limen::io::readLevel(saved, "saved.yaml");
  require(reloaded.has_value(), "a saved level opens", saved);
  require(io::writeLevel(reloaded->level) == saved, "a saved level saves to the same bytes", saved);
  const std::string json = limen::io::writeLevelFor(parsed.level, "saved.json");
  require(io::readLevel(json, "saved.json").has_value(), "a level saved as JSON opens", json);
}

}  // namespace
}  // namespace limen

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  limen::fuzzLevel({data, size});
  static_cast<void>(limen::io::readScript({data, size}, "fuzz.yaml"));
  return 0;
}
