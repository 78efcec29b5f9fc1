// Parses arbitrary bytes as a Quake map, a WAD file and an FGD file. An imported level must compile, save and open.
#include <cstdlib>
#include <iostream>

#include "editor/engine/geometry/geometry.h"
#include "editor/io/fgd/fgd_file.h"
#include "editor/io/import/map_import.h"
#include "editor/io/import/wad_file.h"
#include "editor/io/yaml/level_file.h"

namespace limen {
namespace {

void fuzzMap(std::string_view bytes) {
  const Result<io::ImportedMap> imported = io::importMap(bytes, {"missing/maps/fuzz.map", "missing/fuzz.yaml"});
  if (!imported) return;
  const Geometry geometry(imported->level);
  imported->level.objects.forEach([&](const Object& object) { geometry.csgOf(object); });
  const std::string saved = io::writeLevel(imported->level);
  if (const auto reopened = io::readLevel(saved, "saved.yaml"); !reopened) {
    std::cerr << describe(reopened.error().front()) << '\n' << saved;
    std::abort();
  }
}

/// The bytes become the one texture of a valid file too, since random bytes rarely get past the directory.
void fuzzWad(std::string_view bytes) {
  using namespace std::string_literals;
  const std::string directory = "\1\0\0\0\14\0\0\0\54\0\0\0\0\0\0\0\0\0\0\0D\0\0\0a"s + std::string(15, '\0');
  for (const std::string& header : {"WAD2"s, "WAD2" + directory, "WAD3" + directory}) {
    if (const Result<io::WadFile> wad = io::WadFile::parse(header + std::string(bytes))) wad->texture("a");
  }
}

}  // namespace
}  // namespace limen

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  limen::fuzzMap({data, size});
  limen::fuzzWad({data, size});
  std::ignore = limen::io::parseFgd({data, size}, "missing/fuzz.fgd");
  return 0;
}
