// Ten times the input should cost about ten times as much, or less.
#include <QTemporaryDir>
#include <numbers>

#include "editor/checks/problems.h"
#include "editor/engine/gameplay/script_player.h"
#include "editor/engine/scene/compiled_level.h"
#include "editor/io/export/export.h"
#include "editor/io/file_io.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/yaml/level_file.h"
#include "tests/benchmarks/benchmark.h"

namespace limen::bench {
namespace {

/// The parts of a level's text. In a repeated part, `#` is the number of the copy, and `%X` and `%Z` its place in a
/// grid.
struct GrowingLevel {
  QString objects;
  QString restOfSpace;
  QString restOfLevel;
  int boulderTriangles = 0;  ///< of `boulder.obj`
};

QString repeated(int count, const std::function<QString(int)>& line) {
  const auto width = static_cast<int>(std::ceil(std::sqrt(count)));
  QString text;
  for (int index = 0; index < count; ++index) {
    const auto [row, column] = std::div(index, width);
    text += line(index)
                .replace('#', QString::number(index))
                .replace("%X", QString::number(3 * column - 1.5 * width))
                .replace("%Z", QString::number(-3 * row)) +
            ",\n    ";
  }
  return text;
}

QString repeated(int count, const QString& line) {
  return repeated(count, [&](int /*index*/) { return line; });
}

std::string boulderObj(int triangles) {
  const auto rings = static_cast<int>(std::sqrt(triangles / 4.0));
  const int around = 2 * rings;
  QString text;
  for (int index = 0; index < (rings + 1) * around; ++index) {
    const auto [ring, step] = std::div(index, around);
    const glm::dvec2 angles = glm::dvec2(ring, step) * (std::numbers::pi / rings);
    const double radius = 0.8 + 0.04 * std::sin(7 * angles.x) * std::sin(5 * angles.y);
    const double across = radius * std::sin(angles.x);
    text += QString("v %1 %2 %3\n")
                .arg(across * std::cos(angles.y))
                .arg(radius * std::cos(angles.x))
                .arg(across * std::sin(angles.y));
  }
  for (int index = 0; index < rings * around; ++index) {
    const int next = index - index % around + (index + 1) % around;
    text += QString("f %1 %2 %3 %4\n").arg(index + 1).arg(next + 1).arg(next + around + 1).arg(index + around + 1);
  }
  return text.toStdString();
}

Level levelOf(const GrowingLevel& parts, const std::filesystem::path& folder) {
  const QString text = "limen: 1\nspawn: {position: [0, 0, 5]}\nspaces: {a: {objects: {" + parts.objects +
                       "floor: {shape: box, position: [0, -0.5, 0], size: [5000, 1, 500]}}, " + parts.restOfSpace +
                       "}}\n" + parts.restOfLevel;
  if (parts.boulderTriangles > 0 && !io::writeFile(folder / "boulder.obj", boulderObj(parts.boulderTriangles)))
    throw std::runtime_error("the model could not be written");
  const std::string file = (folder / "level.yaml").string();
  const auto parsed = io::readLevel(text.toStdString(), file);
  if (!parsed) throw std::runtime_error(describe(parsed.error().front()));
  return io::withAssetsLoaded(parsed->level, file);
}

/// Reports how much longer each job takes for ten times `count`.
void reportGrowth(const std::string& name, int count, const std::function<GrowingLevel(int)>& make) {
  const QTemporaryDir temporary;
  const std::filesystem::path folder = temporary.path().toStdString();
  const std::array levels{levelOf(make(count), folder), levelOf(make(10 * count), folder)};
  const auto measure = [&](const std::string& job, const std::function<void(const Level&)>& work) {
    const double small = medianSeconds(3, [&] { work(levels[0]); });
    const double large = medianSeconds(1, [&] { work(levels[1]); });
    report(job, large / small, std::to_string(std::lround(large * 1000)) + " ms for the larger");
  };
  measure(name + ", " + std::to_string(10 * count) + " over " + std::to_string(count) + ": compile",
          [](const Level& level) { const scene::CompiledLevel compiled(level); });
  measure("  check", [](const Level& level) { checks::checkLevel(level); });
  measure("  export", [&](const Level& level) { io::exportLevel(level, {"gltf", folder / "out.glb"}).value(); });
  measure("  play", [](const Level& level) {
    gameplay::Simulation simulation(Geometry(level), spawnOf(level));
    gameplay::playScript(simulation, {{.walk = {0, 1}, .seconds = 2}});
  });
}

void growthOfShapes() {
  reportGrowth("triangles under a crate", 10000, [](int count) {
    return GrowingLevel{.objects =
                            "m: {shape: mesh, file: boulder.obj, position: [0, 0.7, -20]}, c: {shape: box, position: "
                            "[0, 2.1, -20], size: [1, 1, 1], body: {}}, ",
                        .boulderTriangles = count};
  });
  reportGrowth("copies of a model", 20, [](int count) {
    return GrowingLevel{.objects = repeated(count, "o#: {shape: mesh, file: boulder.obj, position: [%X, 0.7, %Z]}"),
                        .boulderTriangles = 20000};
  });
  reportGrowth("overlapping sphere cuts", 3, [](int count) {
    const auto cut = [](int index) {
      return QString("o#: {shape: sphere, position: [%1, 3, %2], size: [4, 4, 4], cut: true}")
          .arg(5 * std::sin(index / 2.0))
          .arg(-2 * index - 3);
    };
    return GrowingLevel{repeated(count, cut) + "rock: {shape: box, position: [0, 10, -40], size: [40, 20, 80]}, "};
  });
  reportGrowth("portals on a wall", 100, [](int count) {
    const auto portal = [](int index) {
      return QString("p#: {position: [%1, 1.1, 0], size: [1.2, 2.2], link: p%2}").arg(2 * index).arg(index ^ 1);
    };
    return GrowingLevel{"wall: {shape: box, position: [0, 2, -0.25], size: [4100, 4, 0.5]}, ",
                        "portals: {" + repeated(count, portal) + "}"};
  });
  reportGrowth("brushes", 300, [](int count) {
    return GrowingLevel{repeated(count,
                                 "o#: {shape: brush, position: [%X, 0, %Z], vertices: [[0, 0, 0], [1, 0, 0], [0, 0, "
                                 "1], [1, 0, 1], [0.5, 1.#, 0.5]]}")};
  });
  reportGrowth("lights", 200, [](int count) {
    return GrowingLevel{{}, "lights: {" + repeated(count, "l#: {position: [%X, 2, %Z], range: 4}") + "}"};
  });
}

void growthOfPlay() {
  const auto boxes = [](int count, const QString& more) {
    return repeated(count, "o#: {shape: box, position: [%X, 0.5, %Z], size: [1, 1, 1]" + more + "}");
  };
  const auto crates = [](int count) {
    return repeated(count, "c#: {shape: box, position: [%X, 1.3, %Z], size: [0.5, 0.5, 0.5], body: {}}");
  };
  const auto rules = [](int count, const QString& when, const QString& then = "do: add, name: n") {
    return "rules: {" + repeated(count, "r#: {when: {" + when + "}, then: [{" + then + "}]}") + "}";
  };
  reportGrowth("sight rules", 200, [&](int count) {
    return GrowingLevel{boxes(count, {}), {}, rules(count, "event: in-sight, object: o#")};
  });
  reportGrowth("plates and bodies", 100, [&](int count) {
    return GrowingLevel{boxes(count, {}) + crates(count), {}, rules(count, "event: step-on, object: o#, who: body")};
  });
  reportGrowth("volumes and bodies", 100, [&](int count) {
    return GrowingLevel{crates(count),
                        "volumes: {" + repeated(count, "v#: {position: [%X, 0, %Z], size: [1, 1, 1]}") + "}",
                        rules(count, "event: enter, volume: v#, who: body")};
  });
  reportGrowth("spinning movers with loads", 50,
               [&](int count) { return GrowingLevel{boxes(count, ", spin: [0, 20, 0]") + crates(count)}; });
  reportGrowth("rules that move", 100, [&](int count) {
    return GrowingLevel{
        boxes(count, {}), {}, rules(count, "event: start", "do: move, object: o#, offset: [0, 1, 0], seconds: 1")};
  });
  reportGrowth("instances with a light and a rule", 100, [&](int count) {
    return GrowingLevel{{},
                        "groups: {" + repeated(count, "g#: {prefab: p, position: [%X, 0, %Z]}") + "}",
                        "prefabs: {p: {objects: {b: {shape: box, size: [1, 1, 1]}}, lights: {l: {position: [0, 2, "
                        "0]}}, rules: {r: {when: {event: start}, then: [{do: switch-off, light: l}]}}}}"};
  });
}

LIMEN_BENCHMARK(growthOfShapes)
LIMEN_BENCHMARK(growthOfPlay)

}  // namespace
}  // namespace limen::bench
