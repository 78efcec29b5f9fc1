#include "editor/io/export/safe_names.h"

#include <QRegularExpression>

namespace limen::io {

std::string safeName(const std::string& text) {
  constexpr qsizetype kMaxLength = 48;
  static const QRegularExpression unsafe(R"([^\p{L}\p{N}_-])");
  static const QRegularExpression godotSuffix(
      R"([-_](noimp|(conv)?col(only)?|occ(only)?|navmesh|vehicle|wheel|rigid|loop|cycle|alpha|vcol)[\d_]*$)",
      QRegularExpression::CaseInsensitiveOption);
  QString name = QString::fromStdString(text).replace(unsafe, "_");
  if (name.size() > kMaxLength) name.truncate(kMaxLength - (name[kMaxLength].isLowSurrogate() ? 1 : 0));
  if (name.startsWith('-')) name[0] = '_';
  if (name.contains(godotSuffix)) name += "-node";
  return name.isEmpty() ? "unnamed" : name.toStdString();
}

std::string UniqueNames::claim(const std::string& text) {
  const std::string base = safeName(text);
  std::string name = base;
  while (!taken_.insert(QString::fromStdString(name).toCaseFolded().toStdString()).second) {
    name = base + '-' + std::to_string(++repeats_[base] + 1);
  }
  return name;
}

}  // namespace limen::io
