// Helpers that read and write levels as text, for tests of the file format.
#pragma once

#include <QStringList>
#include <stdexcept>

#include "editor/io/yaml/level_file.h"
#include "tests/support/namespaces.h"

namespace limen::test {

inline QString linesOf(const Failures& failures) {
  QStringList lines;
  for (const Failure& failure : failures) lines << QString::fromStdString(describe(failure));
  return lines.join('\n');
}

/// Throws if the text is invalid, which fails the test with the error messages.
inline Level levelOf(std::string_view text) {
  auto parsed = readLevel(text, "a.yaml");
  if (!parsed) throw std::runtime_error(linesOf(parsed.error()).toStdString());
  return std::move(parsed->level);
}

/// A level whose one space holds these objects, from line 5 on.
inline std::string withObjects(const std::string& lines) { return "limen: 1\nspaces:\n  s:\n    objects:\n" + lines; }

inline QString formatted(std::string_view text) { return QString::fromStdString(writeLevel(levelOf(text))); }

}  // namespace limen::test
