#include "editor/io/export/protected_files.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include "editor/io/file_io.h"
#include "editor/io/models/asset_binding.h"

namespace limen::io {
namespace {

/// Checks only for the version key, so that a level with a syntax error counts too.
bool containsLevel(const std::filesystem::path& file) {
  static const QRegularExpression versionKey(R"((?:^|[\r\n{,])\s*(["']?)limen\1\s*:\s*\d)",
                                             QRegularExpression::CaseInsensitiveOption);
  const QByteArray bytes = QByteArray::fromStdString(readFile(file).value_or(""));
  QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
  return QString(decoder(bytes)).contains(versionKey);
}

}  // namespace

ProtectedFiles::ProtectedFiles(const Level& level, const std::filesystem::path& levelFile) : sources_{levelFile} {
  const std::filesystem::path folder = assetFolderOf(levelFile);
  for (const PathUse& use : pathsIn(level)) {
    sources_.insert(keyOf(use, folder).file);
    if (const SharedAsset& asset = use.property->getAsset(*use.entry))
      sources_.insert(asset->files.begin(), asset->files.end());
  }
}

Result<> ProtectedFiles::checkReplaceable(const std::filesystem::path& file) const {
  std::error_code error;
  if (!is_regular_file(file, error)) return {};
  const std::string advice = ", so it will not be replaced; choose another name";
  if (std::ranges::any_of(sources_, [&](const auto& source) { return equivalent(file, source, error); })) {
    return failIn(file, "this is an input file, such as the level or one of its models or textures" + advice);
  }
  return containsLevel(file) ? failIn(file, "this file is a level" + advice) : Result<>();
}

}  // namespace limen::io
