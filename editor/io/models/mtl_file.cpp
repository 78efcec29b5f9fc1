#include "editor/io/models/mtl_file.h"

#include <QRegularExpression>

namespace limen::io {
namespace {

/// `rest` is what follows the keyword.
MtlTexture readTextureStatement(QString rest) {
  // An option takes up to three numbers, or one word.
  static const QRegularExpression option(
      R"(^-(?:(?<name>[sot]|mm|bm|boost|texres)(?<values>(?:\s+[-+.\d][-+.\deE]*(?=\s)){1,3})|)"
      R"((?<switch>clamp|blendu|blendv|cc|imfchan|type)\s+(?<word>\S+))\s+)");
  MtlTexture texture;
  for (QRegularExpressionMatch match; (match = option.match(rest)).hasMatch(); rest.remove(0, match.capturedLength())) {
    const QStringList values = match.captured("values").simplified().split(' ');
    for (int axis = 0; axis < std::min<qsizetype>(values.size(), 2); ++axis) {
      if (match.captured("name") == "s") texture.scale[axis] = values[axis].toFloat();
      if (match.captured("name") == "o") texture.offset[axis] = values[axis].toFloat();
    }
    if (match.captured("switch") == "clamp") texture.clamps = match.captured("word") == "on";
  }
  texture.file = (rest.startsWith('"') && rest.endsWith('"') ? rest.mid(1, rest.size() - 2) : rest).toStdString();
  return texture;
}

}  // namespace

MtlTextures readMtlTextures(std::string_view text) {
  static const QRegularExpression statement(
      R"((?:^|[\r\n])\x{feff}?[ \t]*(newmtl|map_\w+|norm|bump|disp|refl|decal)[ \t]+([^\r\n]*))",
      QRegularExpression::CaseInsensitiveOption);
  MtlTextures textures;
  std::string material;
  for (const QRegularExpressionMatch& match : statement.globalMatch(QString::fromUtf8(text))) {
    const std::string keyword = match.captured(1).toLower().toStdString();
    if (keyword == "newmtl") {
      material = match.captured(2).trimmed().toStdString();
    } else {
      textures[{material, keyword}] = readTextureStatement(match.captured(2).trimmed());
    }
  }
  return textures;
}

}  // namespace limen::io
