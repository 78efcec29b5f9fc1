// Describes the pictures that a runtime is to draw, and compares them with Limen's.
#pragma once

#include <QImage>
#include <QJsonArray>
#include <QJsonObject>

#include "tests/runtimes/external_programs.h"

namespace limen::test {

/// "SPACE X,Y,Z X,Y,Z": the position and the rotation.
inline QJsonObject eyeOf(const QString& text) {
  const auto numbers = [&](int field) {
    QJsonArray list;
    for (const QString& number : text.section(' ', field, field).split(',')) list << number.toDouble();
    return list;
  };
  return {{"space", text.section(' ', 0, 0)}, {"position", numbers(1)}, {"rotation", numbers(2)}};
}

/// What `limen render` shows at 640x360. `eye` is as for eyeOf(), or empty for the spawn.
inline QImage limensPictureOf(const ExportedLevel& exported, const QString& eye, bool isFlat) {
  const QString file = exported.pathOf("wanted.png");
  QStringList options{"-o", file, "--size=640x360"};
  if (isFlat) options << "--view=flat";
  if (const QStringList fields = eye.split(' '); fields.size() == 3)
    options << "--space=" + fields[0] << "--position=" + fields[1] << "--rotation=" + fields[2];
  exported.runSubcommand("render", options);
  return QImage(file);
}

/// The fraction of pixels in which every channel is within `tolerance` of Limen's.
inline double matchingFraction(const QImage& image, const QImage& expected, int tolerance) {
  if (image.isNull() || image.size() != expected.size()) return 0;
  double same = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const QRgb one = image.pixel(x, y);
      const QRgb other = expected.pixel(x, y);
      const int difference = std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                                       std::abs(qBlue(one) - qBlue(other))});
      same += difference <= tolerance ? 1 : 0;
    }
  }
  return same / image.width() / image.height();
}

}  // namespace limen::test
