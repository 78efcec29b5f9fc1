#include "editor/io/export/safe_names.h"

#include <QRegularExpression>

namespace limen::io {

std::string safeName(const std::string& text) {
  constexpr qsizetype kLongest = 48;
  static const QRegularExpression others(R"([^\p{L}\p{N}_-])");
  static const QRegularExpression instruction(
      R"([-_](noimp|(conv)?col(only)?|occ(only)?|navmesh|vehicle|wheel|rigid|loop|cycle|alpha|vcol)[\d_]*$)",
      QRegularExpression::CaseInsensitiveOption);
  QString name = QString::fromStdString(text).replace(others, "_");
  if (name.size() > kLongest) name.truncate(kLongest - (name[kLongest].isLowSurrogate() ? 1 : 0));
  if (name.startsWith('-')) name[0] = '_';
  if (name.contains(instruction)) name += "-node";
  return name.isEmpty() ? "unnamed" : name.toStdString();
}

std::string UniqueNames::take(const std::string& text) {
  const std::string plain = safeName(text);
  std::string name = plain;
  while (!taken_.insert(QString::fromStdString(name).toCaseFolded().toStdString()).second) {
    name = plain + '-' + std::to_string(++repeats_[plain] + 1);
  }
  return name;
}

}  // namespace limen::io
