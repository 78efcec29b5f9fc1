// A single web page that holds the player and the level, alone or in a ZIP file for itch.io.
#include <QBuffer>
#include <QImage>

#include "editor/engine/level/value_text.h"
#include "editor/io/export/exporters.h"
#include "editor/io/export/zip_file.h"
#include "editor/io/file_io.h"
#include "editor/io/runtime/level_archive.h"

namespace limen::io {
namespace {

/// The page counts the chunks as they arrive, to show its progress.
constexpr qsizetype kChunkBytes = 3 << 16;
/// Above 90, Qt keeps the colour channels at full resolution.
constexpr int kJpegQuality = 92;

/// Empty if there is not enough memory.
std::string encodeForWeb(const renderer::Image& image) {
  const bool isOpaque = std::ranges::all_of(image.pixels, [](const glm::u8vec4& pixel) { return pixel.a == 0xff; });
  const QImage pixels(&image.pixels[0].r, image.size.x, image.size.y,
                      isOpaque ? QImage::Format_RGBX8888 : QImage::Format_RGBA8888);
  QBuffer file;
  const bool isSaved = image.isFromJpeg ? pixels.save(&file, "JPEG", kJpegQuality) : pixels.save(&file, "PNG");
  return isSaved ? file.data().toStdString() : "";
}

/// A zlib stream, as browsers decompress it. qCompress() puts four bytes of length before it.
QByteArray deflated(const std::string& bytes) {
  return qCompress(reinterpret_cast<const uchar*>(bytes.data()), std::ssize(bytes)).sliced(4);
}

std::string escapedHtml(const std::string& text) { return QString::fromStdString(text).toHtmlEscaped().toStdString(); }

std::string runtimeFile(const std::string& name) { return readFile(":/web/" + name).value(); }

}  // namespace

Result<ExportFiles> exportWebPage(const Level& level, const ExportRequest& request, const Progress& progress) {
  const Result<std::string> engine = readFile(":/web/engine.wasm");
  if (!engine) {
    return fail(
        "this copy of Limen has no web runtime, because it was built without Emscripten or esbuild; on Debian, "
        "`./dev build` installs both");
  }
  // How many images are left is not known, so each counts for a share of the remaining time.
  double done = 0;
  std::string error;
  const std::string archive = writeLevelArchive(
      level,
      [&](const renderer::Image& image) {
        done += (0.9 - done) / 10;
        if (error.empty() && !progress(done)) error = "the export was cancelled";
        std::string file = error.empty() ? encodeForWeb(image) : "";
        if (error.empty() && file.empty()) error = "there is not enough memory to compress a texture";
        return file;
      },
      request.bake);
  if (!error.empty()) return fail(error);

  std::string chunks;
  int chunkCount = 0;
  for (const auto& [name, bytes] : {std::pair{"engine", deflated(*engine)}, {"level", deflated(archive)}}) {
    for (qsizetype start = 0; start < bytes.size(); start += kChunkBytes, ++chunkCount) {
      chunks.append("<script type=\"application/octet-stream\" class=\"").append(name).append("\">");
      chunks.append(bytes.mid(start, kChunkBytes).toBase64().toStdString()).append("</script>\n");
    }
  }
  const std::string page =
      fillTemplate(runtimeFile("page.html"),
                   {{"TITLE", escapedHtml(level.settings.name.empty() ? request.name : level.settings.name)},
                    {"STYLE", runtimeFile("page.css")},
                    {"LOADER", runtimeFile("engine.js")},
                    {"SCRIPT", runtimeFile("page.js")},
                    {"CHUNK_COUNT", std::to_string(chunkCount)},
                    {"CHUNKS", chunks},
                    {"LICENCES", escapedHtml(runtimeFile("licences.txt"))}});
  const bool isZip = equalsIgnoreCase(request.destination.extension().string(), ".zip");
  return (isZip ? zipOf("index.html", page) : page).map([&](const std::string& bytes) {
    return ExportFiles{{{request.destination, bytes}}};
  });
}

}  // namespace limen::io
