// A single web page that embeds the level, as a GLB, and the player from resources/web/.
#include <QString>

#include "editor/io/export/exporters.h"
#include "editor/io/file_io.h"

namespace limen::io {

Result<ExportFiles> exportWebPage(const ExportScene& scene, const ExportRequest& request) {
  const Result<std::string> player = readFile(":/web/player.js");
  if (!player) return fail("this copy of Limen was built without npm, and so has no player for the web");
  return gltfBytes(scene, true).map([&](const std::string& glb) {
    const std::map<std::string, std::string> values{
        {"TITLE", QString::fromStdString(scene.title()).toHtmlEscaped().toStdString()},
        {"LEVEL", QByteArray::fromRawData(glb.data(), std::ssize(glb)).toBase64().toStdString()},
        {"LICENCES", readFile(":/web/licences.txt").value()},
        {"PLAYER", *player}};
    return ExportFiles{{{request.destination, fillTemplate(readFile(":/web/page.html").value(), values)}}};
  });
}

}  // namespace limen::io
