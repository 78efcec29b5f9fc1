#include "editor/viewport/drops.h"

#include <QDropEvent>
#include <QMimeData>

#include "editor/assets/patterns.h"
#include "editor/edits/adding.h"
#include "editor/edits/art.h"
#include "editor/edits/placing.h"
#include "editor/level/warp.h"
#include "editor/viewport/viewport.h"

namespace limen {
namespace {

QStringList droppedFiles(const QDropEvent& event, AssetKind kind) {
  QStringList files;
  for (const QUrl& url : event.mimeData()->urls()) {
    if (url.isLocalFile() && assetKindOf(url.toLocalFile().toStdString()) == kind) files << url.toLocalFile();
  }
  return files;
}

bool holdsArt(const QDropEvent& event) {
  return event.mimeData()->hasFormat(kMaterialMime) || event.mimeData()->hasFormat(kBlockoutMime) ||
         !droppedFiles(event, AssetKind::model).empty() || !droppedFiles(event, AssetKind::image).empty();
}

std::optional<Hit> hitUnder(const Scope& scope, const QDropEvent& event) {
  return scope.lookAt({event.position().x(), event.position().y()}).hit;
}

/// Upright and on the grid, with its front toward the eye.
Spot spotOn(const Scope& scope, const Hit& hit) {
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

void addLoadedModel(Workspace& workspace, const std::filesystem::path& file, const Loaded& asset, const Spot& spot,
                    const glm::dvec3& normal) {
  const QString name = QString::fromStdString(file.filename().string());
  if (!asset->model) {
    emit workspace.warned(
        Drops::tr("Nothing was added: %1 %2.").arg(name, QString::fromStdString(asset->faults.front())));
    return;
  }
  Document& document = workspace.document();
  Object mesh = meshAt(pathFrom(document.assetFolder(), file), asset, spot.space, spot.ground, normal);
  document.apply(Drops::tr("Add Model"), [&](Draft& draft) -> Result<> {
    if (!draft.level.spaces.contains(mesh.space)) mesh.space = addSpace(draft.level).key;
    draft.selection = {addObject(draft.level, mesh)};
    return {};
  });
  if (mesh.size == glm::dvec3(0)) return;
  emit workspace.noticed(
      Drops::tr("%1 does not seem to be in metres, so it was given a size. Clear Size for its own.").arg(name));
}

}  // namespace

Drops::Drops(Workspace& workspace, Viewport& viewport)
    : QObject(&viewport), workspace_(workspace), viewport_(viewport) {
  viewport.setAcceptDrops(true);
  viewport.installEventFilter(this);
}

bool Drops::eventFilter(QObject* /*watched*/, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::DragLeave) {
    workspace_.document().cancel();
    emit workspace_.hinted({});
  }
  if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) return false;
  auto& drag = *static_cast<QDropEvent*>(event);
  const bool isWelcome = !workspace_.playSession() && holdsArt(drag);
  const bool wouldDo = isWelcome && hover(drag);
  // A drag that is refused as it enters is never heard of again.
  drag.setDropAction(Qt::CopyAction);
  drag.setAccepted(type == QEvent::DragEnter ? isWelcome : wouldDo);
  if (type == QEvent::Drop && wouldDo) drop(drag);
  if (type == QEvent::Drop) emit workspace_.hinted({});
  return true;
}

std::optional<Id> Drops::materialFrom(const QDropEvent& event, Level& level) const {
  const QMimeData& data = *event.mimeData();
  if (Id id = data.data(kMaterialMime).toStdString(); level.materials.contains(id)) return id;
  for (const Material& material : blockoutMaterials()) {
    if (material.id == data.data(kBlockoutMime).toStdString()) return adoptMaterial(level, material);
  }
  const QStringList pictures = droppedFiles(event, AssetKind::image);
  if (pictures.empty()) return {};
  return adoptMaterial(level, materialWith(pathFrom(workspace_.document().assetFolder(), pictures[0].toStdString())));
}

bool Drops::hover(const QDropEvent& event) {
  if (!droppedFiles(event, AssetKind::model).empty()) {
    emit workspace_.hinted(tr("Drop: add the model here"));
    return true;
  }
  Document& document = workspace_.document();
  const auto hit = hitUnder(viewport_.scope(), event);
  Draft draft{document.settledLevel(), document.selection()};
  const auto material = materialFrom(event, draft.level);
  const Object* object = hit && hit->thing.kind == Kind::object ? draft.level.objects.find(hit->thing.key) : nullptr;
  if (!object || !material || isLocked(draft.level, *object)) {
    document.cancel();
    emit workspace_.hinted(object && material ? tr("%1 is locked").arg(QString::fromStdString(object->id))
                                              : tr("Drop it on a face"));
    return false;
  }
  const bool isWhole =
      event.modifiers() & Qt::ShiftModifier || !findProperty(Kind::object, "faces.top")->applies(*object);
  const QString name = QString::fromStdString(object->id);
  emit workspace_.hinted(isWhole ? tr("Drop: paint all of %1").arg(name)
                                 : tr("Drop: paint this face of %1 · With Shift: all of it").arg(name));
  paint(draft.level, hit->thing, isWhole ? std::nullopt : std::optional(hit->face), *material);
  return document.preview(std::move(draft)).has_value();
}

void Drops::drop(const QDropEvent& event) {
  viewport_.setFocus();
  const QStringList models = droppedFiles(event, AssetKind::model);
  if (models.empty()) {
    workspace_.document().commit(tr("Paint"));
  } else if (const auto hit = hitUnder(viewport_.scope(), event)) {
    addModels(workspace_, models, spotOn(viewport_.scope(), *hit), hit->normal);
  } else {
    const Spot spot = workspace_.spotAhead();
    addModels(workspace_, models, spot, spot.ground[1]);
  }
}

void addModels(Workspace& workspace, const QStringList& files, const Spot& spot, const glm::dvec3& normal) {
  for (const QString& name : files) {
    const std::filesystem::path file = std::filesystem::path(name.toStdString()).lexically_normal();
    workspace.document().assets().fetch(
        {AssetKind::model, file}, true, workspace, [&workspace, file, spot, normal](const Loaded& asset) {
          workspace.document().whenFree(workspace, [&workspace, file, asset, spot, normal] {
            addLoadedModel(workspace, file, asset, spot, normal);
          });
        });
  }
}

}  // namespace limen
