#include "editor/ui/widgets/icons.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include "editor/edits/add_remove.h"
#include "editor/edits/selection.h"

namespace limen::ui {
namespace {

class TintedIcon : public QIconEngine {
 public:
  explicit TintedIcon(QString file) : file_(std::move(file)) {}

  QIconEngine* clone() const override { return new TintedIcon(file_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
    const QColor color =
        QApplication::palette().color(mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                                      mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::Text);
    const QString key = file_ + color.name() + QString::number(size.width());
    QPixmap result;
    if (size.isEmpty() || QPixmapCache::find(key, &result)) return result;
    result = QPixmap(size);
    result.fill(Qt::transparent);
    QPainter painter(&result);
    QSvgRenderer(file_).render(&painter);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(result.rect(), color);
    painter.end();
    QPixmapCache::insert(key, result);
    return result;
  }

 private:
  QString file_;
};

}  // namespace

QIcon icon(const QString& name) {
  if (name.isEmpty()) return {};
  const QString customFile = ":/icons/" + name + ".svg";
  return QIcon(new TintedIcon(QFile::exists(customFile) ? customFile : ":/bootstrap/" + name + ".svg"));
}

QIcon iconOf(const Level& level, const Ref& ref) {
  switch (ref.kind) {
    case Kind::settings: return icon(ref == spawnRef() ? "person" : "sliders");
    case Kind::material: return swatch(toQt(level.materials.find(ref.key)->color));
    case Kind::space: return icon("globe2");
    case Kind::portal: return icon("portal");
    case Kind::light: return icon(level.lights.find(ref.key)->type == LightType::spot ? "lamp" : "lightbulb");
    case Kind::group: return icon(level.groups.find(ref.key)->isInstance() ? "boxes" : "collection");
    case Kind::prefab: return icon("boxes");
    case Kind::entityType:
    case Kind::field:
    case Kind::entity: return icon("geo-alt");
    case Kind::bookmark: return icon("bookmark");
    case Kind::probe: return icon("bezier2");
    case Kind::volume: return icon("bounding-box");
    case Kind::rule:
    case Kind::action: return icon("lightning");
    case Kind::walk:
    case Kind::waypoint: return icon("signpost-split");
    case Kind::surface: return icon("grid");
    case Kind::object: break;
  }
  const Object& object = *level.objects.find(ref.key);
  if (object.isEffectVolume()) return icon(object.emitter() ? "stars" : "cloud-fog2");
  return icon(object.cut() ? "cut" : nameOf(object.shape()));
}

QIcon swatch(const QColor& color) {
  QPixmap result(32, 32);
  result.fill(Qt::transparent);
  QPainter painter(&result);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(QColor(128, 128, 128, 160), 2));
  painter.setBrush(color);
  painter.drawRoundedRect(3, 3, 26, 26, 5, 5);
  painter.end();
  QIcon square(result);
  square.addPixmap(result, QIcon::Selected);
  return square;
}

}  // namespace limen::ui
