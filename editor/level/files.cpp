#include "editor/level/files.h"

#include <QFile>
#include <QSaveFile>

namespace limen {
namespace {

tl::unexpected<Failure> fileFailure(const std::filesystem::path& path, const std::string& cause) {
  return tl::unexpected(Failure{cause, path.string()});
}

}  // namespace

Result<std::string> readFile(const std::filesystem::path& path, std::size_t mostBytes) {
  QFile file(path);
  const auto unreadable = [&] {
    return fileFailure(path, "cannot read the file: " + file.errorString().toStdString());
  };
  const auto tooLarge = [&] {
    return fileFailure(path, "the file is larger than the limit of " + std::to_string(mostBytes >> 20) + " MB");
  };
  if (!file.open(QIODevice::ReadOnly)) return unreadable();
  if (static_cast<std::size_t>(file.size()) > mostBytes) return tooLarge();
  // A pipe has no size, so it is measured as it is read.
  std::string bytes;
  for (QByteArray part; !(part = file.read(1 << 20)).isEmpty();) {
    bytes.append(part.constData(), part.size());
    if (bytes.size() > mostBytes) return tooLarge();
  }
  if (file.error() != QFile::NoError) return unreadable();
  return bytes;
}

Result<> writeFile(const std::filesystem::path& path, std::string_view bytes) {
  QSaveFile file(QString::fromStdU16String(path.u16string()));
  // Unbuffered, because commit() does not notice when its own last flush fails.
  bool writing = file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
  // A disk that fills up takes a part without complaint. Only the next write gives the cause.
  for (QByteArrayView rest(bytes); writing && !rest.isEmpty();) {
    const qint64 written = file.write(rest.data(), rest.size());
    writing = written > 0;
    if (writing) rest = rest.sliced(written);
  }
  if (writing && file.commit()) return {};
  return fileFailure(path, "cannot write the file: " + file.errorString().toStdString());
}

}  // namespace limen
