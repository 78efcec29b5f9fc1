// `limen render`: one picture, drawn by the viewport's renderer without a display.
#include <QBuffer>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QImage>
#include <QImageReader>
#include <QJsonDocument>
#include <QJsonObject>
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/edits/selection.h"
#include "editor/engine/gameplay/walk_replay.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/replay_frames.h"
#include "editor/engine/scene/still_scene.h"
#include "editor/io/export/protected_files.h"
#include "editor/io/file_io.h"
#include "renderer/headless_renderer.h"

namespace limen::app {
namespace {

constexpr int kLargestPictureSide = 16384;
constexpr int kMaxFrames = 100000;
/// A PNG text key, under which each picture names Limen.
constexpr const char* kSoftwareKey = "Software";

/// What the options ask for, as far as that can be told without the level.
struct PictureRequest {
  renderer::Frame frame;
  std::optional<int> maxDepth;
  int frames = 1;
  int framesPerSecond = 0;
};

QList<QCommandLineOption> renderOptions() {
  return QList<QCommandLineOption>{{{"o", "output"}, "Write the picture to this PNG file.", "OUT.png"}} +
         CommandLine::startOptions("the eye") +
         QList<QCommandLineOption>{
             {"size", "The picture's size in pixels (1280x720).", "WxH", "1280x720"},
             {"fov", "The vertical field of view (70).", "DEGREES", "70"},
             {"max-depth", "Look through at most this many portals, not the level's max_depth.", "N"},
             {"time", "The moment at which to show what is animated (0).", "SECONDS", "0"},
             {"view", "lit, flat (exact colours), masks (mask IDs as greys), depth or overdraw.", "MODE", "lit"},
             {"quality", "low, medium or high, for a lit picture.", "LEVEL", "medium"},
             {"frames", "Draw the picture this many times (1).", "N", "1"},
             {"walk", "Draw a walk that the level keeps, as OUT-0001.png and on.", "ID"},
             {"fps", "How many pictures a second of that walk has (30).", "N",
              QString::number(scene::ReplayFrames::kUsualRate)},
             {"stats", "Print counts and times as JSON. With this, -o may be left out."}};
}

std::optional<int> wholeNumberIn(const QString& text, int least, int most) {
  bool isNumber = false;
  const int number = text.toInt(&isNumber);
  return isNumber && number >= least && number <= most ? std::optional(number) : std::nullopt;
}

Result<PictureRequest> pictureRequestOf(const CommandLine& line) {
  if (!line.has("output") && !line.has("stats")) return fail("name the picture's file with -o OUT.png");
  PictureRequest request;
  const QString size = line.value("size");
  const auto width = wholeNumberIn(size.section('x', 0, 0), 1, kLargestPictureSide);
  const auto height = wholeNumberIn(size.section('x', 1), 1, kLargestPictureSide);
  if (!width || !height) return fail("--size takes a width and a height from 1 to 16384, such as 1280x720");
  request.frame.size = {*width, *height};

  const double fov = line.value("fov").toDouble();
  if (!(fov >= 0.001 && fov < 180)) return fail("--fov takes degrees from 0.001 to under 180");
  request.frame.camera.fov = fov;

  bool isNumber = false;
  request.frame.seconds = line.value("time").toDouble(&isNumber);
  if (!std::isfinite(request.frame.seconds) || !isNumber) return fail("--time takes seconds");

  const std::map<QString, renderer::Mode> modes{{"lit", renderer::Mode::lit},
                                                {"flat", renderer::Mode::flat},
                                                {"masks", renderer::Mode::masks},
                                                {"depth", renderer::Mode::depth},
                                                {"overdraw", renderer::Mode::overdraw}};
  if (!modes.contains(line.value("view"))) return fail("--view takes lit, flat, masks, depth or overdraw");
  request.frame.mode = modes.at(line.value("view"));

  const qsizetype quality = QStringList{"low", "medium", "high"}.indexOf(line.value("quality"));
  if (quality < 0) return fail("--quality takes low, medium or high");
  request.frame.quality = static_cast<renderer::Quality>(quality);

  request.maxDepth = wholeNumberIn(line.value("max-depth"), 0, renderer::kDeepestView);
  if (line.has("max-depth") && !request.maxDepth) return fail("--max-depth takes a whole number from 0 to 254");

  if (const QString ending = QFileInfo(line.value("output")).suffix(); !ending.isEmpty() && ending.toLower() != "png") {
    return fail("-o takes the name of a PNG file, ending in .png");
  }

  const auto frames = wholeNumberIn(line.value("frames"), 1, kMaxFrames);
  if (!frames) return fail("--frames takes a whole number from 1 to 100000");
  request.frames = *frames;

  request.framesPerSecond = wholeNumberIn(line.value("fps"), 1, 1000).value_or(0);
  if (request.framesPerSecond == 0) return fail("--fps takes a whole number from 1 to 1000");
  if (line.has("fps") && !line.has("walk")) return fail("--fps needs --walk");
  if (line.has("walk") && (line.has("stats") || line.has("frames"))) return fail("--walk takes no --stats or --frames");
  return request;
}

Result<> savePicture(const renderer::RgbImage& picture, const QString& path) {
  QImage image(&picture.pixels.front().r, picture.size.x, picture.size.y, picture.size.x * 3, QImage::Format_RGB888);
  image.setText(kSoftwareKey, "Limen");
  QBuffer png;
  if (!image.save(&png, "PNG")) return fail("There is not enough memory to encode the picture.");
  return io::writeFile(path.toStdString(), std::string_view(png.data().constData(), png.size()));
}

double millisecondsOn(const QElapsedTimer& timer) {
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

/// The command line does not name these files one by one, so only Limen's own pictures may be replaced.
Result<> checkFramesReplaceable(const scene::ReplayFrames& film, const std::filesystem::path& output,
                                const io::ProtectedFiles& files) {
  for (int number = 1; number <= film.frameCount(); ++number) {
    const std::filesystem::path file = film.numbered(output, number);
    if (Result<> checked = files.checkReplaceable(file); !checked) return checked;
    if (QFileInfo(file).exists() && QImageReader(QString::fromStdString(file.string())).text(kSoftwareKey) != "Limen") {
      return tl::unexpected(
          Failure{"Limen did not draw this file, so it will not be replaced; choose another name", file.string()});
    }
  }
  return {};
}

int renderFilm(const CommandLine& line, const Level& level, PictureRequest request) {
  const auto walk = line.walk(level);
  if (!walk) return walk.error();
  scene::ReplayFrames film(level, gameplay::inputOf(**walk), request.framesPerSecond);
  const std::filesystem::path output = line.value("output").toStdString();
  const Result<> checked = checkFramesReplaceable(film, output, {level, line.levelPath().toStdString()});
  if (!checked) return report(checked.error());
  const auto headless = renderer::HeadlessRenderer::create();
  if (!headless) return report({headless.error()});
  int number = 0;
  for (renderer::Frame& frame = request.frame; film.next(frame);) {
    frame.budget.maxDepth = request.maxDepth.value_or(frame.budget.maxDepth);
    if (const auto drawn = (*headless)->draw(film.scene(), frame); !drawn) return report({drawn.error()});
    const std::string file = film.numbered(output, ++number).string();
    if (const auto saved = savePicture((*headless)->picture(), QString::fromStdString(file)); !saved)
      return report(saved.error());
  }
  return kDone;
}

}  // namespace

int runRender(const QStringList& arguments) {
  CommandLine line("Draws one picture of a level.", renderOptions());
  if (const auto status = line.parse(arguments)) return *status;
  auto request = pictureRequestOf(line);
  if (!request) return line.wrongUsage(request.error().cause);

  QElapsedTimer timer;
  timer.start();
  const std::optional<Level> level = line.loadWithAssets(line.levelPath());
  if (!level) return kFailed;
  const auto start = line.start(*level);
  if (!start) return start.error();
  if (line.has("walk")) return renderFilm(line, *level, *request);
  const io::ProtectedFiles protectedFiles(*level, line.levelPath().toStdString());
  if (const Result<> checked = protectedFiles.checkReplaceable(line.value("output").toStdString()); !checked)
    return report(checked.error());
  const scene::StillScene still = scene::stillSceneOf(*level);
  const scene::LevelScene& scene = still.scene;
  const double loadTime = millisecondsOn(timer);

  renderer::Frame& frame = request->frame;
  scene.setUp(frame);
  frame.dynamicInstances = still.bodiesInPortals;
  frame.budget.maxDepth = request->maxDepth.value_or(frame.budget.maxDepth);
  frame.camera.space = scene.spaceIndex(start->space);
  glm::dvec3 eye = start->position;
  if (!line.has("position")) eye += upOf(*level, start->space) * level->settings.player.eyeHeight;
  frame.camera.pose = poseOf(eye, start->rotation);

  const auto headless = renderer::HeadlessRenderer::create();
  if (!headless) return report({headless.error()});
  renderer::FrameStats stats;
  std::vector<double> frameTimes;
  for (int count = 0; count < request->frames; ++count) {
    timer.restart();
    const auto drawn = (*headless)->draw(scene.scene(), frame);
    if (!drawn) return report({drawn.error()});
    frameTimes.push_back(millisecondsOn(timer));
    stats = drawn->stats;
  }
  if (line.has("output")) {
    if (const auto saved = savePicture((*headless)->picture(), line.value("output")); !saved)
      return report(saved.error());
  }
  if (line.has("stats")) printStats(stats, loadTime, frameTimes);
  return kDone;
}

}  // namespace limen::app
