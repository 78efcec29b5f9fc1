// A single web page that embeds the level, as a GLB, and the player from resources/web/.
#include <QString>

#include "editor/io/export/exporters.h"
#include "editor/io/file_io.h"

namespace limen::io {

Result<ExportFiles> exportWebPage(const ExportScene& scene, const ExportRequest& request) {
  const Result<std::string> player = readFile(":/web/player.js");
  if (!player) return fail("this copy of Limen was built without npm, and so has no player for the web");
  const std::string& name = scene.level.settings.name;
  return gltfBytes(scene, true).map([&](const std::string& glb) {
    return ExportFiles{
        {{request.destination,
          fillTemplate(
              readFile(":/web/page.html").value(),
              {{"TITLE", QString::fromStdString(name.empty() ? scene.stem : name).toHtmlEscaped().toStdString()},
               {"LEVEL", QByteArray::fromRawData(glb.data(), std::ssize(glb)).toBase64().toStdString()},
               {"LICENCES", readFile(":/web/licences.txt").value()},
               {"PLAYER", *player}})}}};
  });
}

}  // namespace limen::io
