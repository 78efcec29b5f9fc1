// Exports levels into a folder of their own, and reads back what was written.
#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryDir>

#include "editor/io/export/export.h"
#include "tests/support/namespaces.h"

namespace limen::test {

/// A sample's file name such as "hut.yaml", a template's name, or a level's text. Its assets are loaded.
Level levelNamed(const std::string& name);

/// Names that mean something to a page, a path, a Godot file or Godot's importer, on everything that has a name.
std::string hostileLevel();

/// Its functions throw, which fails the test, where they cannot do as asked.
class ExportFolder {
 public:
  std::filesystem::path operator/(const std::string& name) const;
  /// The name's ending gives the format; without one it is a Godot project, whose level is called "level".
  Result<ExportReport> tryExport(const Level& level, const std::string& name, bool cutsHoles = false) const;
  /// Returns the notes, one a line.
  QString exportTo(const Level& level, const std::string& name, bool cutsHoles = false) const;

  std::string read(const std::string& name) const;
  QJsonObject json(const std::string& name) const;
  void write(const std::string& name, const std::string& bytes) const;
  /// Every file and folder in it, by its path from here, with its bytes.
  std::map<std::string, std::string> contents() const;

 private:
  QTemporaryDir folder_;
};

glm::dvec3 vectorOf(const QJsonValue& list);
/// Of a list of objects, the first whose `id`, or whose extras' `id`, is this.
QJsonObject entryWithId(const QJsonValue& list, const QString& id);

}  // namespace limen::test
