#include "editor/io/file_io.h"

#include <QFile>
#include <QSaveFile>
#include <list>

namespace limen::io {

Result<std::string> readFile(const std::filesystem::path& path, std::size_t maxBytes) {
  QFile file(path);
  const auto unreadable = [&] { return failIn(path, "cannot read the file: " + file.errorString().toStdString()); };
  const auto tooLarge = [&] {
    return failIn(path, "the file is larger than the limit of " + std::to_string(maxBytes >> 20) + " MB");
  };
  if (!file.open(QIODevice::ReadOnly)) return unreadable();
  if (static_cast<std::size_t>(file.size()) > maxBytes) return tooLarge();
  // A pipe has no size, so the limit is also checked while reading.
  std::string bytes;
  for (QByteArray chunk; !(chunk = file.read(1 << 20)).isEmpty();) {
    bytes.append(chunk.constData(), chunk.size());
    if (bytes.size() > maxBytes) return tooLarge();
  }
  if (file.error() != QFile::NoError) return unreadable();
  return bytes;
}

Result<std::string> readLinkedFile(const std::filesystem::path& path) {
  std::error_code error;
  return is_regular_file(path, error) ? readFile(path) : failIn(path, "there is no such file");
}

Result<> writeFile(const std::filesystem::path& path, std::string_view bytes) { return writeFiles({{path, bytes}}); }

Result<> writeFiles(const std::vector<std::pair<std::filesystem::path, std::string_view>>& files) {
  const auto unwritable = [](const QSaveFile& file) {
    return failIn(file.fileName().toStdU16String(), "cannot write the file: " + file.errorString().toStdString());
  };
  std::list<QSaveFile> staged;
  for (const auto& [path, bytes] : files) {
    QSaveFile& file = staged.emplace_back(QString::fromStdU16String(path.u16string()));
    // Unbuffered, because commit() does not report a failure of its final flush.
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) return unwritable(file);
    // A full disk gives a short write without an error. Only the next write reports the cause.
    for (QByteArrayView rest(bytes); !rest.isEmpty();) {
      const qint64 written = file.write(rest.data(), rest.size());
      if (written <= 0) return unwritable(file);
      rest = rest.sliced(written);
    }
  }
  for (QSaveFile& file : staged) {
    if (!file.commit()) return unwritable(file);
  }
  return {};
}

}  // namespace limen::io
