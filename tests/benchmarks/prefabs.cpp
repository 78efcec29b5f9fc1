// Opening many instances of a prefab, against the same level unpacked.
#include <malloc.h>

#include <QFile>
#include <QTemporaryDir>

#include "editor/document/document_file.h"
#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/prefabs/prefab_edits.h"
#include "editor/engine/geometry/brush.h"
#include "editor/engine/level/prefabs/expansion.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/entry_factories.h"

namespace limen::bench {
namespace {

void require(const Result<>& result) {
  if (!result) throw std::runtime_error(describe(result.error()));
}

/// 1,000 instances of 50 pieces: plain boxes, or brushes with aligned textures, as Make Prefab leaves them.
Level thousandInstances(bool ofBrushes) {
  Level level;
  level.spaces.put({{"here"}});
  level.materials.put({{"brick"}, kDefaultMaterialColor, {"builtin:bricks"}});
  Level contents;
  for (int index = 0; index < 50; ++index) {
    const auto [row, column] = std::div(index, 10);
    Object piece = test::makeObject("piece-" + std::to_string(index), Shape::box, {column, 0.5, row},
                                    {0.5, 1 + 0.25 * index, 0.5}, {});
    piece.edit().material = "brick";
    if (ofBrushes) setBrush(piece, brushesOf(piece).at(0));
    lockTexturesIfAligned(level, piece);
    contents.objects.put(piece);
  }
  level.prefabs.put({{"house"}, std::make_shared<const Level>(contents)});
  for (int index = 0; index < 1000; ++index) {
    const auto [row, column] = std::div(index, 32);
    level.groups.put({{{"house-" + std::to_string(index)}, "here"},
                      {},
                      {0, 90 * (index % 4), 0},
                      "house",
                      {24 * column, 0, 24 * row}});
  }
  require(expandInstances(level));
  return level;
}

double statusKilobytes(const QByteArray& name) {
  QFile status("/proc/self/status");
  const QByteArray text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
  return text.mid(text.indexOf(name) + name.size()).simplified().split(' ').at(0).toDouble();
}

/// How far the resident memory rises while a level is read and compiled.
double peakMegabytesToOpen(const QString& path) {
  malloc_trim(0);
  if (QFile peak("/proc/self/clear_refs"); !peak.open(QIODevice::WriteOnly) || peak.write("5") != 1)
    throw std::runtime_error("the peak of resident memory cannot be reset");
  const double before = statusKilobytes("VmRSS:");
  readAndCompile(path).source.parsed.value();
  return (statusKilobytes("VmHWM:") - before) / 1024;
}

void prefabs() {
  const QTemporaryDir folder;
  const QString packed = folder.filePath("packed.yaml");
  const QString unpacked = folder.filePath("unpacked.yaml");
  for (const bool ofBrushes : {true, false}) {
    {
      Level level = thousandInstances(ofBrushes);
      require(io::saveLevel(level, packed.toStdString()));
      require(unpackInstances(level, withContents(level, {{Kind::space, "here"}})));
      level.prefabs = {};
      require(io::saveLevel(level, unpacked.toStdString()));
    }
    const double megabytes = peakMegabytesToOpen(packed);
    report(std::string("peak memory to open 1,000 instances of 50 ") + (ofBrushes ? "brushes" : "boxes") + ", MB",
           megabytes);
    report("  over that of the unpacked level", megabytes / peakMegabytesToOpen(unpacked), "at most 0.5");
    report("  time, over the unpacked level's",
           medianRatio(3, [&] { readAndCompile(packed); }, [&] { readAndCompile(unpacked); }), "at most 1");
  }
}

LIMEN_BENCHMARK(prefabs)

}  // namespace
}  // namespace limen::bench
