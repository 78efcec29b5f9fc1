#include "editor/ui/viewport/drop_handler.h"

#include <QDropEvent>
#include <QMimeData>

#include "editor/edits/add_remove.h"
#include "editor/edits/asset_edits.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/warp.h"
#include "editor/ui/viewport/viewport.h"

namespace limen::ui {
namespace {

QStringList droppedFiles(const QDropEvent& event, AssetKind kind) {
  QStringList files;
  for (const QUrl& url : event.mimeData()->urls()) {
    if (url.isLocalFile() && io::assetKindOf(url.toLocalFile().toStdString()) == kind) files << url.toLocalFile();
  }
  return files;
}

bool holdsArt(const QDropEvent& event) {
  return event.mimeData()->hasFormat(kMaterialMime) || event.mimeData()->hasFormat(kBlockoutMime) ||
         !droppedFiles(event, AssetKind::model).empty() || !droppedFiles(event, AssetKind::image).empty();
}

std::optional<RayHit> hitUnder(const tools::ToolContext& scope, const QDropEvent& event) {
  return scope.lookAt({event.position().x(), event.position().y()}).hit;
}

/// Upright and on the grid, with its front toward the eye.
InsertionPoint spotOn(const tools::ToolContext& scope, const RayHit& hit) {
  const glm::dmat3 frame = scope.frameIn(hit.passage);
  const glm::dvec3 normal = hit.normal * frame;
  glm::dvec3 point = hit.point * frame;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(normal[axis]) < 1e-6) point[axis] = scope.snapping.length(point[axis]);
  }
  const glm::dvec3 back = std::abs(normal.y) < 0.5 ? normal : -scope.lensIn(hit.passage).sightTo(hit.point) * frame;
  const double quarters = std::round(glm::degrees(std::atan2(back.x, back.z)) / 90);
  return {hit.passage.space, poseFrom(frame * point, frame * rotationMatrix({0, 90 * quarters, 0}))};
}

void addLoadedModel(Document& document, StatusMessages& status, const std::filesystem::path& file,
                    const SharedAsset& asset, const InsertionPoint& spot, const glm::dvec3& normal) {
  const QString name = QString::fromStdString(file.filename().string());
  if (!asset->model) {
    emit status.warned(
        DropHandler::tr("Nothing was added: %1 %2.").arg(name, QString::fromStdString(asset->faults.front())));
    return;
  }
  Object mesh = meshAt(pathFrom(document.file().assetFolder(), file), asset, spot.space, spot.ground, normal);
  document.history().apply(DropHandler::tr("Add Model"), [&](Draft& draft) -> Result<> {
    if (!draft.level.spaces.contains(mesh.space)) mesh.space = addSpace(draft.level).key;
    draft.selection = {addObject(draft.level, mesh)};
    return {};
  });
  if (mesh.size == glm::dvec3(0)) return;
  emit status.noticed(
      DropHandler::tr("%1 does not seem to be in metres, so it was given a size. Clear Size for its own.").arg(name));
}

}  // namespace

DropHandler::DropHandler(Document& document, ToolState& toolState, PlayController& playController,
                         StatusMessages& status, Viewport& viewport)
    : QObject(&viewport),
      document_(document),
      toolState_(toolState),
      playController_(playController),
      status_(status),
      viewport_(viewport) {
  viewport.setAcceptDrops(true);
  viewport.installEventFilter(this);
}

bool DropHandler::eventFilter(QObject* /*watched*/, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::DragLeave) {
    document_.preview().cancel();
    emit status_.hinted({});
  }
  if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) return false;
  auto& drag = *static_cast<QDropEvent*>(event);
  const bool isWelcome = !playController_.playSession() && holdsArt(drag);
  const bool wouldDo = isWelcome && hover(drag);
  // A drag that is refused as it enters is never heard of again.
  drag.setDropAction(Qt::CopyAction);
  drag.setAccepted(type == QEvent::DragEnter ? isWelcome : wouldDo);
  if (type == QEvent::Drop && wouldDo) drop(drag);
  if (type == QEvent::Drop) emit status_.hinted({});
  return true;
}

std::optional<Id> DropHandler::materialFrom(const QDropEvent& event, Level& level) const {
  const QMimeData& data = *event.mimeData();
  if (Id id = data.data(kMaterialMime).toStdString(); level.materials.contains(id)) return id;
  for (const Material& material : blockoutMaterials()) {
    if (material.id == data.data(kBlockoutMime).toStdString()) return adoptMaterial(level, material);
  }
  const QStringList pictures = droppedFiles(event, AssetKind::image);
  if (pictures.empty()) return {};
  return adoptMaterial(level, materialWith(pathFrom(document_.file().assetFolder(), pictures[0].toStdString())));
}

bool DropHandler::hover(const QDropEvent& event) {
  if (!droppedFiles(event, AssetKind::model).empty()) {
    emit status_.hinted(tr("Drop: add the model here"));
    return true;
  }
  Document& document = document_;
  const auto hit = hitUnder(viewport_.scope(), event);
  Draft draft{document.preview().settledLevel(), document.selection()};
  const auto material = materialFrom(event, draft.level);
  const Object* object = hit && hit->thing.kind == Kind::object ? draft.level.objects.find(hit->thing.key) : nullptr;
  if (!object || !material || isLocked(draft.level, *object)) {
    document.preview().cancel();
    emit status_.hinted(object && material ? tr("%1 is locked").arg(QString::fromStdString(object->id))
                                           : tr("Drop it on a face"));
    return false;
  }
  const bool isWhole =
      event.modifiers() & Qt::ShiftModifier || !findProperty(Kind::object, "faces.top")->applies(*object);
  const QString name = QString::fromStdString(object->id);
  emit status_.hinted(isWhole ? tr("Drop: paint all of %1").arg(name)
                              : tr("Drop: paint this face of %1 · With Shift: all of it").arg(name));
  paint(draft.level, hit->thing, isWhole ? std::nullopt : std::optional(hit->face), *material);
  return document.preview().show(std::move(draft)).has_value();
}

void DropHandler::drop(const QDropEvent& event) {
  viewport_.setFocus();
  const QStringList models = droppedFiles(event, AssetKind::model);
  if (models.empty()) {
    document_.preview().commit(tr("Paint"));
  } else if (const auto hit = hitUnder(viewport_.scope(), event)) {
    addModels(document_, status_, models, spotOn(viewport_.scope(), *hit), hit->normal);
  } else {
    const InsertionPoint spot = toolState_.spotAhead();
    addModels(document_, status_, models, spot, spot.ground[1]);
  }
}

void addModels(Document& document, StatusMessages& status, const QStringList& files, const InsertionPoint& spot,
               const glm::dvec3& normal) {
  for (const QString& name : files) {
    const std::filesystem::path file = std::filesystem::path(name.toStdString()).lexically_normal();
    document.assets().fetch({AssetKind::model, file}, true, document,
                            [&, file, spot, normal](const SharedAsset& asset) {
                              document.tasks().whenIdle(document, [&, file, asset, spot, normal] {
                                addLoadedModel(document, status, file, asset, spot, normal);
                              });
                            });
  }
}

}  // namespace limen::ui
