// `limen render`: renders a level to a PNG file with the viewport's renderer, without a display.
#include <QBuffer>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QGuiApplication>
#include <QImage>
#include <QImageReader>
#include <QJsonDocument>
#include <QJsonObject>
#include <iostream>

#include "app/cli/qt_offscreen_context.h"
#include "app/cli/subcommands.h"
#include "editor/engine/gameplay/walk_replay.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/replay_frames.h"
#include "editor/engine/scene/still_scene.h"
#include "editor/io/export/protected_files.h"
#include "editor/io/file_io.h"
#include "renderer/headless_renderer.h"

namespace limen::app {
namespace {

constexpr int kMaxImageSize = 16384;
constexpr int kMaxFrames = 100000;
/// The PNG text key that marks an image as written by Limen.
constexpr const char* kSoftwareKey = "Software";

/// The options that can be parsed before the level is loaded.
struct RenderRequest {
  renderer::Frame frame;
  std::optional<int> maxDepth;
  int frames = 1;
  int framesPerSecond = 0;
};

QList<QCommandLineOption> renderOptions() {
  return QList<QCommandLineOption>{{{"o", "output"}, "Write the image to this PNG file.", "OUT.png"}} +
         CommandLine::startOptions("the eye") +
         QList<QCommandLineOption>{
             {"size", "The image size in pixels (1280x720).", "WxH", "1280x720"},
             {"fov", "The vertical field of view (70).", "DEGREES", "70"},
             {"max-depth", "Look through at most this many portals, not the level's max_depth.", "N"},
             {"time", "The moment at which to show what is animated (0).", "SECONDS", "0"},
             {"view", "lit, flat (exact colours), masks (mask IDs as greys), depth or overdraw.", "MODE", "lit"},
             {"quality", "low, medium or high, for the lit view.", "LEVEL", "medium"},
             {"frames", "Render the frame this many times (1).", "N", "1"},
             {"walk", "Render one of the level's walks, as OUT-0001.png and on.", "ID"},
             {"fps", "Frames per second of that walk (30).", "N", QString::number(scene::ReplayFrames::kDefaultFps)},
             {"stats", "Print counts and times as JSON. With this, -o may be left out."}};
}

std::optional<int> parseInt(const QString& text, int min, int max) {
  bool isNumber = false;
  const int number = text.toInt(&isNumber);
  return isNumber && number >= min && number <= max ? std::optional(number) : std::nullopt;
}

Result<RenderRequest> parseRenderRequest(const CommandLine& cli) {
  if (!cli.has("output") && !cli.has("stats")) return fail("name the image file with -o OUT.png");
  RenderRequest request;
  const QString size = cli.value("size");
  const auto width = parseInt(size.section('x', 0, 0), 1, kMaxImageSize);
  const auto height = parseInt(size.section('x', 1), 1, kMaxImageSize);
  if (!width || !height) return fail("--size takes a width and a height from 1 to 16384, such as 1280x720");
  request.frame.size = {*width, *height};

  const double fov = cli.value("fov").toDouble();
  if (!(fov >= 0.001 && fov < 180)) return fail("--fov takes degrees from 0.001 to under 180");
  request.frame.camera.fov = fov;

  bool isNumber = false;
  request.frame.seconds = cli.value("time").toDouble(&isNumber);
  if (!std::isfinite(request.frame.seconds) || !isNumber) return fail("--time takes seconds");

  const qsizetype mode = QStringList{"lit", "flat", "masks", "depth", "overdraw"}.indexOf(cli.value("view"));
  if (mode < 0) return fail("--view takes lit, flat, masks, depth or overdraw");
  request.frame.mode = static_cast<renderer::Mode>(mode);

  const qsizetype quality = QStringList{"low", "medium", "high"}.indexOf(cli.value("quality"));
  if (quality < 0) return fail("--quality takes low, medium or high");
  request.frame.quality = static_cast<renderer::Quality>(quality);

  request.maxDepth = parseInt(cli.value("max-depth"), 0, renderer::kMaxViewDepth);
  if (cli.has("max-depth") && !request.maxDepth) return fail("--max-depth takes a whole number from 0 to 254");

  const QString extension = QFileInfo(cli.value("output")).suffix().toLower();
  if (!extension.isEmpty() && extension != "png") return fail("-o takes the name of a PNG file, ending in .png");

  request.frames = parseInt(cli.value("frames"), 1, kMaxFrames).value_or(0);
  if (request.frames == 0) return fail("--frames takes a whole number from 1 to 100000");

  request.framesPerSecond = parseInt(cli.value("fps"), 1, 1000).value_or(0);
  if (request.framesPerSecond == 0) return fail("--fps takes a whole number from 1 to 1000");
  if (cli.has("fps") && !cli.has("walk")) return fail("--fps needs --walk");
  if (cli.has("walk") && (cli.has("stats") || cli.has("frames"))) return fail("--walk takes no --stats or --frames");
  return request;
}

Result<> savePng(const renderer::RgbImage& source, const std::string& path) {
  QImage image(&source.pixels.front().r, source.size.x, source.size.y, source.size.x * 3, QImage::Format_RGB888);
  image.setText(kSoftwareKey, "Limen");
  QBuffer png;
  if (!image.save(&png, "PNG")) return fail("There is not enough memory to encode the image.");
  return io::writeFile(path, std::string_view(png.data().constData(), png.size()));
}

double elapsedMs(const QElapsedTimer& timer) {
  return std::round(static_cast<double>(timer.nsecsElapsed()) / 1000) / 1000;
}

void printStats(const renderer::FrameStats& stats, double loadTime, std::vector<double> frameTimes) {
  std::ranges::sort(frameTimes);
  const double median = (frameTimes[frameTimes.size() / 2] + frameTimes[(frameTimes.size() - 1) / 2]) / 2;
  const QJsonObject object{{"views", stats.views},
                           {"deepest", stats.deepest},
                           {"draw_calls", stats.drawCalls},
                           {"triangles", static_cast<qint64>(stats.triangles)},
                           {"target_bytes", static_cast<qint64>(stats.targetBytes)},
                           {"load_ms", loadTime},
                           {"frame_ms", std::round(median * 1000) / 1000}};
  std::cout << QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString() << '\n';
}

/// The user did not name these files individually, so only images that Limen wrote may be overwritten.
Result<> checkFramesReplaceable(const scene::ReplayFrames& replay, const std::filesystem::path& output,
                                const io::ProtectedFiles& files) {
  for (int number = 1; number <= replay.frameCount(); ++number) {
    const std::filesystem::path file = replay.framePath(output, number);
    if (Result<> checked = files.checkReplaceable(file); !checked) return checked;
    if (QFileInfo(file).exists() && QImageReader(QString::fromStdString(file.string())).text(kSoftwareKey) != "Limen") {
      return tl::unexpected(
          Failure{"Limen did not draw this file, so it will not be replaced; choose another name", file.string()});
    }
  }
  return {};
}

/// runLimen() starts a QGuiApplication only if there is no surfaceless EGL.
auto createRenderer() {
  if (!qobject_cast<QGuiApplication*>(QCoreApplication::instance())) return renderer::HeadlessRenderer::create();
  return renderer::HeadlessRenderer::create(std::make_unique<QtOffscreenContext>());
}

int renderWalk(const CommandLine& cli, const Level& level, RenderRequest request) {
  const auto walk = cli.walk(level);
  if (!walk) return walk.error();
  scene::ReplayFrames replay(level, gameplay::inputOf(**walk), request.framesPerSecond);
  replay.setBake(cli.loadBake(level));
  const std::filesystem::path output = cli.stdValue("output");
  const Result<> checked = checkFramesReplaceable(replay, output, {level, cli.levelPath()});
  if (!checked) return printFailure(checked.error());
  const auto headless = createRenderer();
  if (!headless) return printFailure({headless.error()});
  int number = 0;
  for (renderer::Frame& frame = request.frame; replay.next(frame);) {
    frame.limits.maxDepth = request.maxDepth.value_or(frame.limits.maxDepth);
    if (const auto result = (*headless)->draw(replay.scene(), frame); !result) return printFailure({result.error()});
    const std::string file = replay.framePath(output, ++number).string();
    if (const auto saved = savePng((*headless)->readImage(), file); !saved) return printFailure(saved.error());
  }
  return kSuccess;
}

}  // namespace

int runRender(const QStringList& arguments) {
  CommandLine cli("Renders one image of a level.", renderOptions());
  if (const auto status = cli.parse(arguments)) return *status;
  auto request = parseRenderRequest(cli);
  if (!request) return cli.usageError(request.error().cause);

  QElapsedTimer timer;
  timer.start();
  const std::optional<Level> level = cli.loadWithAssets(cli.levelPath());
  if (!level) return kFailure;
  const auto start = cli.startPose(*level);
  if (!start) return start.error();
  if (cli.has("walk")) return renderWalk(cli, *level, *request);
  const io::ProtectedFiles protectedFiles(*level, cli.levelPath());
  if (const Result<> checked = protectedFiles.checkReplaceable(cli.stdValue("output")); !checked)
    return printFailure(checked.error());
  const scene::StillScene still = scene::stillSceneOf(*level, cli.loadBake(*level));
  const scene::LevelScene& scene = still.scene;
  const double loadTime = elapsedMs(timer);

  renderer::Frame& frame = request->frame;
  scene.applySettings(frame);
  frame.dynamicInstances = still.bodiesInPortals;
  frame.limits.maxDepth = request->maxDepth.value_or(frame.limits.maxDepth);
  frame.camera.space = scene.spaceIndex(start->space);
  frame.camera.pose =
      cli.has("position") ? poseOf(start->position, start->rotation) : scene::eyePoseAbove(*level, *start);

  const auto headless = createRenderer();
  if (!headless) return printFailure({headless.error()});
  renderer::FrameStats stats;
  std::vector<double> frameTimes;
  for (int count = 0; count < request->frames; ++count) {
    timer.restart();
    const auto result = (*headless)->draw(scene.scene(), frame);
    if (!result) return printFailure({result.error()});
    frameTimes.push_back(elapsedMs(timer));
    stats = result->stats;
  }
  if (cli.has("output")) {
    if (const auto saved = savePng((*headless)->readImage(), cli.stdValue("output")); !saved)
      return printFailure(saved.error());
  }
  if (cli.has("stats")) printStats(stats, loadTime, frameTimes);
  return kSuccess;
}

}  // namespace limen::app
