// What a frame costs: lit, at 1280x720.
#include <sys/resource.h>

#include <QJsonDocument>
#include <QProcess>

#include "editor/engine/level/warp.h"
#include "editor/engine/scene/level_scene.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/yaml/level_file.h"
#include "renderer/headless_renderer.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/entry_factories.h"
#include "tests/support/large_levels.h"
#include "tests/support/light_levels.h"
#include "tests/support/model_files.h"
#include "tests/support/wrap_levels.h"

namespace limen::bench {
namespace {

/// A room of 4 × 3 × 4 with a plinth, and `perWall` portals on each of `walls` walls, each linked to the one opposite.
Level roomOfPortals(int walls, int perWall) {
  Level level;
  level.spaces.put({{"room"}});
  level.settings.spawn = Spawn{"room"};
  Object room = test::makeObject("room", Shape::room, {0, 1.5, 0}, {4, 3, 4}, "room");
  Object plinth = test::makeObject("plinth", Shape::box, {-1.2, 0.4, -1}, {0.5, 0.8, 0.5}, "room");
  plinth.rotation.y = 30;
  for (const Face face : kFaces) {
    const auto shade = static_cast<std::uint8_t>(40 * static_cast<int>(face));
    const Id material = room.edit().faces[static_cast<std::size_t>(face)] = std::to_string(shade);
    level.materials.put({{material}, {shade, 0x90, 0xa0}});
  }
  level.objects.put(room);
  level.objects.put(plinth);
  for (int index = 0; index < walls * perWall; ++index) {
    const int wall = index / perWall;
    const int slot = index % perWall;
    const glm::dvec3 rotation(0, wall % 2 * 180 + (wall < 2 ? 0 : 90), 0);
    const glm::dvec3 position = rotationMatrix(rotation) * glm::dvec3((slot + 0.5) * 4 / perWall - 2, 1.4, -2);
    const Id link = std::to_string((wall ^ 1) * perWall + perWall - 1 - slot);
    level.portals.put(test::makePortal(std::to_string(index), position, rotation, {3.4 / perWall, 2.8}, link, "room"));
  }
  return level;
}

/// A view of a level with its own renderer, warmed up by one frame.
class TestView {
 public:
  explicit TestView(const Level& level, renderer::Quality quality = renderer::Quality::medium)
      : scene_(Geometry(level)) {
    const Spawn spawn = spawnOf(level);
    frame_.camera = {scene_.spaceIndex(spawn.space), poseOf(spawn.position + glm::dvec3(0, 1.6, 0), spawn.rotation)};
    scene_.applySettings(frame_);
    frame_.quality = quality;
    draw();
  }

  renderer::FrameStats draw() const { return headless_->draw(scene_.scene(), frame_).value().stats; }
  double timeRatioTo(const TestView& other) const {
    return medianRatio(21, [&] { draw(); }, [&] { other.draw(); });
  }
  std::string device() const { return headless_->device(); }
  renderer::Frame& frame() { return frame_; }
  renderer::PassTimes passTimes() const {
    renderer::Frame timed = frame_;
    timed.timesPasses = true;
    return *headless_->draw(scene_.scene(), timed).value().passTimes;
  }

 private:
  scene::LevelScene scene_;
  renderer::Frame frame_;
  std::unique_ptr<renderer::HeadlessRenderer> headless_ = renderer::HeadlessRenderer::create().value();
};

Level withLimits(Level level, const Recursion& recursion, PortalDrawMode drawMode = PortalDrawMode::stencil) {
  level.settings.recursion = recursion;
  const Level before = level;
  before.portals.forEach(
      [&](const Portal& one) { level.portals.edit(one.id, [&](Portal& portal) { portal.draw = drawMode; }); });
  return level;
}

Level corridorTo(int depth, PortalDrawMode drawMode = PortalDrawMode::stencil, AtLimit end = AtLimit::color) {
  return withLimits(roomOfPortals(2, 1), {depth, 256, 0, end}, drawMode);
}

double peakMegabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

Level sampleLevel(const std::string& name) {
  const std::string file = LIMEN_SOURCE_DIR "/samples/" + name + ".yaml";
  return io::withAssetsLoaded(io::loadLevel(file).value().level, file);
}

void reportPasses(const TestView& view) {
  const renderer::PassTimes times = view.passTimes();
  for (std::size_t pass = 0; pass < times.size(); ++pass) {
    if (times[pass].cpu == 0) continue;
    report(std::string("    ") + nameOf(static_cast<renderer::RenderPass>(pass)) + ", GPU ms", times[pass].gpu,
           "CPU " + std::to_string(std::lround(times[pass].cpu * 1000)) + " µs");
  }
}

void shading() {
  for (const std::string name : {"hut", "corridor"}) {
    const Level level = sampleLevel(name);
    TestView flat(level);
    flat.frame().mode = renderer::Mode::flat;
    report(name + " in flat colours, ms a frame", medianSeconds(15, [&] { flat.draw(); }) * 1000, flat.device());
    for (const renderer::Quality quality : {renderer::Quality::low, renderer::Quality::medium}) {
      const TestView lit(level, quality);
      const bool isLow = quality == renderer::Quality::low;
      report(isLow ? "  lit at low quality, over that" : "  at medium", lit.timeRatioTo(flat),
             isLow ? "at most 2.5" : "at most 5");
      reportPasses(lit);
    }
  }
}

/// In a new process, since Mesa reads its settings once.
void firstFrame() {
  const auto millisecondsOf = [](int frames) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("MESA_SHADER_CACHE_DISABLE", "true");
    QProcess limen;
    limen.setProcessEnvironment(environment);
    const QString altar = LIMEN_SOURCE_DIR "/samples/altar.yaml";
    limen.start(LIMEN_PROGRAM, {"render", altar, "--stats", "--frames", QString::number(frames)});
    limen.waitForFinished(-1);
    return QJsonDocument::fromJson(limen.readAllStandardOutput())["frame_ms"].toDouble();
  };
  const double first = millisecondsOf(1);
  report("the altar's first frame with no shader cache, ms", first);
  report("  over its next", first / millisecondsOf(5), "at most 5");
}

void rendering() {
  const TestView plain(roomOfPortals(0, 1));
  report("a lit room without portals, ms a frame", medianSeconds(15, [&] { plain.draw(); }) * 1000, plain.device());
  const TestView eight(withLimits(roomOfPortals(4, 2), {254}));
  report("8 portals at depth 254, over that room", eight.timeRatioTo(plain), "at most 2");
  reportPasses(eight);
  const double before = peakMegabytes();
  for (int frame = 0; frame < 100; ++frame) eight.draw();
  report("  peak memory after 100 frames more, over before", peakMegabytes() / before, "flat");
  report("corridor at depth 3, over that room", TestView(corridorTo(3)).timeRatioTo(plain), "at most 1.4");
  report("  both at low quality, without multisampling",
         TestView(corridorTo(3), renderer::Quality::low)
             .timeRatioTo(TestView(roomOfPortals(0, 1), renderer::Quality::low)));
  report("corridor at depth 64, over that room", TestView(corridorTo(64)).timeRatioTo(plain), "at most 1.25");
  TestView large(corridorTo(64));
  large.frame().size = {1920, 1080};
  report("  at 1920x1080, ms a frame", medianSeconds(15, [&] { large.draw(); }) * 1000, "1 on a GPU");
}

void manyRooms() {
  for (const bool inOneSpace : {false, true}) {
    const TestView few(test::furnishedRooms(10, inOneSpace));
    const TestView many(test::furnishedRooms(1000, inOneSpace));
    report(std::string("a view of 1,000 rooms over 10, ") + (inOneSpace ? "all in one space" : "a space each"),
           many.timeRatioTo(few), "at most 1.3");
    report("  its draw calls, over those", static_cast<double>(many.draw().drawCalls) / few.draw().drawCalls);
  }
}

void textures() {
  for (const int depth : {1, 3, 16}) {
    const TestView stencils(corridorTo(depth));
    const TestView textured(corridorTo(depth, PortalDrawMode::texture));
    report("corridor at depth " + std::to_string(depth) + " as textures, over stencils: time",
           textured.timeRatioTo(stencils));
    report("  memory of its framebuffers",
           static_cast<double>(textured.draw().targetBytes) / static_cast<double>(stencils.draw().targetBytes));
  }
  report("corridor at depth 3 with feedback, over a colour",
         TestView(corridorTo(3, PortalDrawMode::stencil, AtLimit::feedback)).timeRatioTo(TestView(corridorTo(3))));
}

void quality() {
  const auto headless = renderer::HeadlessRenderer::create().value();
  for (const std::string name : {"hut", "relativity", "altar"}) {
    const Level level = sampleLevel(name);
    const scene::LevelScene scene{Geometry(level)};
    const Spawn spawn = spawnOf(level);
    const auto secondsOf = [&](renderer::Quality setting, int downscale,
                               std::optional<renderer::OverdrawStrategy> strategy = {}) {
      renderer::Frame frame{
          {scene.spaceIndex(spawn.space), poseOf(spawn.position + glm::dvec3(0, 1.65, 0), spawn.rotation)}};
      scene.applySettings(frame);
      frame.quality = setting;
      frame.overdrawStrategy = strategy;
      frame.outputSize = std::exchange(frame.size, frame.size / downscale);
      return medianSeconds(9, [&] { headless->draw(scene.scene(), frame).value(); });
    };
    const double medium = secondsOf(renderer::Quality::medium, 1);
    report(name + " at medium quality, ms a frame", medium * 1000, headless->device());
    report("  low, over that", secondsOf(renderer::Quality::low, 1) / medium);
    report("  high, over that", secondsOf(renderer::Quality::high, 1) / medium);
    report("  medium with half the pixels each way, over that", secondsOf(renderer::Quality::medium, 2) / medium);
    report("  medium with a depth pass, over without",
           secondsOf(renderer::Quality::medium, 1, renderer::OverdrawStrategy::byDepthPass) /
               secondsOf(renderer::Quality::medium, 1, renderer::OverdrawStrategy::byScissor));
  }
}

/// Rows of lights, each beside a post, over a floor of 24 × 20 m that is all in view. Their height and range go with
/// their spacing, so that as many reach each point however many there are.
Level fieldOfLights(int columns, int rows, bool shadows = true) {
  Level level = test::inTheDark(test::levelWith({test::makeObject("floor", Shape::box, {0, -0.5, 0}, {24, 1, 20})}));
  level.settings.spawn = Spawn{"here", {0, 12, 7}, {-68, 0, 0}};
  const double spacing = std::sqrt(24.0 * 20 / columns / rows);
  for (int index = 0; index < columns * rows; ++index) {
    const auto [row, column] = std::div(index, columns);
    Light light{{{{std::to_string(index)}, "here"},
                 {24 * (column + 0.5) / columns - 12, 0.6 * spacing, 20 * (row + 0.5) / rows - 10}}};
    light.range = 1.5 * spacing;
    light.shadows = shadows;
    level.lights.put(light);
    level.objects.put(test::makeObject(light.id, Shape::box, light.position + glm::dvec3(0.25, -0.4, 0) * spacing,
                                       glm::dvec3(0.1, 0.4, 0.1) * spacing));
  }
  return level;
}

void lights() {
  const TestView eight(fieldOfLights(4, 2));
  report("a still frame with 8 shadowed lights, ms", medianSeconds(15, [&] { eight.draw(); }) * 1000, eight.device());
  report("  over the same without shadows", eight.timeRatioTo(TestView(fieldOfLights(4, 2, false))), "at most 1.3");
  report("  shadow maps that it draws", eight.draw().shadowMapsDrawn, "0");
  const TestView thirty(fieldOfLights(6, 5));
  report("300 lights over 30, with as many at each point", TestView(fieldOfLights(20, 15)).timeRatioTo(thirty),
         "at most 1.5");
  report("3,000 lights over 30", TestView(fieldOfLights(60, 50)).timeRatioTo(thirty));
}

/// 200 boxes, ramps and stairs of four materials, spread through a cube of 30 m.
Level cellOfShapes() {
  Level level = test::levelWith({});
  for (int index = 0; index < 200; ++index) {
    const Id material = "paint-" + std::to_string(index % 4);
    level.materials.put({{material}, {static_cast<std::uint8_t>(100 + 50 * (index % 4)), 0xa0, 0x90}});
    const glm::dvec3 position = 28.0 * (glm::fract(glm::dvec3(0.819, 0.671, 0.55) * (index + 1.0)) - 0.5);
    const Shape shape = std::array{Shape::box, Shape::ramp, Shape::stairs}[index % 3];
    Object object = test::makeObject(std::to_string(index), shape, position, {1.5, 1, 2});
    object.edit().steps = 4;
    level.objects.put(test::withYaw(test::withMaterial(object, material), 90 * (index % 4)));
  }
  level.settings.spawn = Spawn{"here", {0, 0, 14.5}, {-15, 20, 0}};
  return level;
}

void wrap() {
  const Level endless = test::withWrap(cellOfShapes(), {glm::dvec3(30), 4});
  const TestView cells(endless);
  report("9x9x9 cells of 200 objects, ms a frame", medianSeconds(5, [&] { cells.draw(); }) * 1000, cells.device());
  report("  draw calls, over those of one cell",
         static_cast<double>(cells.draw().drawCalls) / TestView(cellOfShapes()).draw().drawCalls, "at most 3");
  report("  time, over the same copies placed by hand", cells.timeRatioTo(TestView(test::withCopiesByHand(endless))),
         "under 1");
}

/// 2,500 balls and a portal, behind a rock or in front of it.
Level ballsAndRock(const Object& rock, bool areBehind) {
  const double nearest = areBehind ? -50 : -4;
  Level level = test::levelWith({rock}, {test::makePortal("in", {0, 1.6, nearest - 9}, {}, {6, 6}, "out"),
                                         test::makePortal("out", {0, 1.6, 9}, {0, 180, 0}, {6, 6}, "in")});
  level.settings.spawn = Spawn{"here"};
  for (int index = 0; index < 2500; ++index) {
    const glm::dvec3 cell(glm::ivec3(index % 25 - 12, index / 25 % 10, -(index / 250)));
    level.objects.put(test::makeObject(std::to_string(index), Shape::sphere, glm::dvec3(0, 0, nearest) + cell * 0.3,
                                       glm::dvec3(0.1)));
  }
  return level;
}

void occlusion() {
  const test::AssetFolder art;
  for (const int squares : {70, 224}) {
    Object rock = art.mesh("rock" + std::to_string(squares) + ".obj", test::rockObj(12, squares));
    rock.position.z = -30;
    const TestView hidden(ballsAndRock(rock, true));
    report("2,500 balls and a portal behind a rock of " + std::to_string(2 * squares * squares) +
               " triangles, over the rock alone",
           hidden.timeRatioTo(TestView(test::levelWith({rock}))), "at most 1.3");
    report("  ms of culling", hidden.passTimes()[0].cpu);
    report("  the same with all in front of it", TestView(ballsAndRock(rock, false)).passTimes()[0].cpu);
  }
}

LIMEN_BENCHMARK(lights)
LIMEN_BENCHMARK(quality)
LIMEN_BENCHMARK(rendering)
LIMEN_BENCHMARK(shading)
LIMEN_BENCHMARK(firstFrame)
LIMEN_BENCHMARK(manyRooms)
LIMEN_BENCHMARK(occlusion)
LIMEN_BENCHMARK(textures)
LIMEN_BENCHMARK(wrap)

}  // namespace
}  // namespace limen::bench
