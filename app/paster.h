// Brings clippings and prefabs into the open level, where the designer points.
#pragma once

#include <QObject>
#include <QPointF>
#include <QPointer>

#include "editor/edits/landing.h"
#include "editor/level/level_file.h"

namespace limen {

class MainWindow;
class Viewport;

class Paster : public QObject {
  Q_OBJECT

 public:
  enum class Where { pointed, inPlace };

  explicit Paster(MainWindow& window);

  /// One undo step called `name`. The level's paths start from the open level's file.
  /// What could not be read is explained under the heading `refusal`. Returns whether it was added.
  bool add(const tl::expected<Reading, Failures>& reading, Where where, const QString& name, const QString& refusal);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  std::optional<Landing> underPointer() const;
  Landing landing() const;

  MainWindow& window_;
  QPointer<Viewport> pointedAt_;
  QPointF pixel_;
};

}  // namespace limen
