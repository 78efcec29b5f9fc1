// One page that holds the level, as a GLB, and the player in resources/web/.
#include <QString>

#include "editor/io/export/exporters.h"
#include "editor/io/file_io.h"

namespace limen::io {

Result<ExportFiles> asWebPage(const ExportScene& bundle, const ExportRequest& request) {
  const Result<std::string> player = readFile(":/web/player.js");
  if (!player) return fail("this copy of Limen was built without npm, and so has no player for the web");
  const std::string& name = bundle.level.settings.name;
  return gltfBytes(bundle, true).map([&](const std::string& glb) {
    return ExportFiles{
        {{request.destination,
          filledIn(readFile(":/web/page.html").value(),
                   {{"TITLE", QString::fromStdString(name.empty() ? bundle.stem : name).toHtmlEscaped().toStdString()},
                    {"LEVEL", QByteArray::fromRawData(glb.data(), std::ssize(glb)).toBase64().toStdString()},
                    {"LICENCES", readFile(":/web/licences.txt").value()},
                    {"PLAYER", *player}})}}};
  });
}

}  // namespace limen::io
