// Exports levels into a temporary folder, and reads back what was written.
#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryDir>

#include "editor/io/export/export.h"
#include "tests/support/namespaces.h"

namespace limen::test {

/// A sample's file name such as "hut.yaml", a template's name, or a level's text. Its assets are loaded.
Level loadTestLevel(const std::string& name);

/// A level whose names all have a special meaning in HTML, paths, Godot files or Godot's importer.
std::string hostileLevel();

/// Its methods throw on failure, which fails the test.
class ExportFolder {
 public:
  std::filesystem::path operator/(const std::string& name) const;
  /// The name's extension gives the format; without one it is a Godot project, whose level is called "level".
  Result<ExportReport> tryExport(const Level& level, const std::string& name, bool cutsHoles = false) const;
  /// Returns the notes, one a line.
  QString exportTo(const Level& level, const std::string& name, bool cutsHoles = false) const;

  std::string read(const std::string& name) const;
  QJsonObject json(const std::string& name) const;
  void write(const std::string& name, const std::string& bytes) const;
  /// Every file and folder in it, by its relative path, with its contents.
  std::map<std::string, std::string> contents() const;

 private:
  QTemporaryDir folder_;
};

glm::dvec3 vectorOf(const QJsonValue& list);
/// The first JSON object in `list` whose `id` or `extras.id` equals `id`.
QJsonObject entryWithId(const QJsonValue& list, const QString& id);

}  // namespace limen::test
