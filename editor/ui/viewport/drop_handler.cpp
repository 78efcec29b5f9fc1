#include "editor/ui/viewport/drop_handler.h"

#include <QDropEvent>
#include <QMimeData>

#include "editor/edits/add_remove.h"
#include "editor/edits/asset_edits.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/brushes/face_tool.h"
#include "editor/tools/picking.h"
#include "editor/ui/state/prefab_placement.h"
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

bool hasDroppableData(const QDropEvent& event) {
  return event.mimeData()->hasFormat(kMaterialMime) || event.mimeData()->hasFormat(kBlockoutMime) ||
         event.mimeData()->hasFormat(kPrefabMime) || !droppedFiles(event, AssetKind::model).empty() ||
         !droppedFiles(event, AssetKind::image).empty();
}

std::optional<RayHit> hitUnder(const tools::ToolContext& context, const QDropEvent& event) {
  return context.raycastAt({event.position().x(), event.position().y()}).hit;
}

/// Upright, snapped to the grid, and facing the camera or out of a wall.
InsertionPoint insertionPointOn(const tools::ToolContext& context, const RayHit& hit) {
  const glm::dmat3 basis = context.basisIn(hit.path);
  const glm::dvec3 normal = hit.normal * basis;
  glm::dvec3 point = hit.point * basis;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(normal[axis]) < 1e-6) point[axis] = context.snapping.length(point[axis]);
  }
  const glm::dvec3 back =
      std::abs(normal.y) < 0.5 ? normal : -context.cameraIn(hit.path).directionTo(hit.point) * basis;
  const double quarterTurns = std::round(glm::degrees(std::atan2(back.x, back.z)) / 90);
  return {hit.path.space, poseFrom(basis * point, basis * rotationMatrix({0, 90 * quarterTurns, 0}))};
}

void addLoadedModel(Document& document, StatusMessages& status, const std::filesystem::path& file,
                    const SharedAsset& asset, const InsertionPoint& insertion, const glm::dvec3& normal) {
  const QString name = QString::fromStdString(file.filename().string());
  if (!asset->model) {
    emit status.warningPosted(
        DropHandler::tr("Nothing was added: %1 %2.").arg(name, QString::fromStdString(asset->errors.front())));
    return;
  }
  Object mesh = meshAt(relativeAssetPath(document.file().assetFolder(), file), asset, insertion.space,
                       insertion.groundPose, normal);
  document.history().apply(DropHandler::tr("Add Model"), [&](Draft& draft) -> Result<> {
    if (!draft.level.spaces.contains(mesh.space)) mesh.space = addSpace(draft.level).key;
    draft.selection = {addObject(draft.level, mesh)};
    return {};
  });
  if (mesh.size() == glm::dvec3(0)) return;
  status.post(
      DropHandler::tr("%1 does not seem to be in metres, so it was resized. Clear Size to restore it.").arg(name));
}

}  // namespace

DropHandler::DropHandler(Workspace& workspace, Viewport& viewport)
    : QObject(&viewport), workspace_(workspace), viewport_(viewport) {
  viewport.setAcceptDrops(true);
  viewport.installEventFilter(this);
}

bool DropHandler::eventFilter(QObject* /*watched*/, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::DragLeave) {
    document_.preview().cancel();
    emit status_.hintChanged({});
  }
  if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) return false;
  auto& drag = *static_cast<QDropEvent*>(event);
  const bool isSupported = !workspace_.playController.playSession() && hasDroppableData(drag);
  const bool canDrop = isSupported && previewDrop(drag);
  // Qt sends no more events for a drag whose DragEnter was rejected.
  drag.setDropAction(Qt::CopyAction);
  drag.setAccepted(type == QEvent::DragEnter ? isSupported : canDrop);
  if (type == QEvent::Drop && canDrop) drop(drag);
  if (type == QEvent::Drop) emit status_.hintChanged({});
  return true;
}

std::optional<Id> DropHandler::materialFrom(const QDropEvent& event, Level& level) const {
  const QMimeData& data = *event.mimeData();
  if (Id id = data.data(kMaterialMime).toStdString(); level.materials.contains(id)) return id;
  for (const Material& material : blockoutMaterials()) {
    if (material.id == data.data(kBlockoutMime).toStdString()) return findOrAddMaterial(level, material);
  }
  const QStringList images = droppedFiles(event, AssetKind::image);
  if (images.empty()) return {};
  return findOrAddMaterial(
      level, materialForTexture(relativeAssetPath(document_.file().assetFolder(), images[0].toStdString())));
}

bool DropHandler::previewPrefab(const QDropEvent& event) {
  Draft draft{document_.preview().committedLevel()};
  // The pointer must meet neither the previewed instance nor the doorway that it cuts.
  if (!document_.preview().isActive()) geometryBeforeDrag_ = document_.geometry();
  const tools::ToolContext shown = viewport_.toolContext();
  const tools::ToolContext context{geometryBeforeDrag_, draft.selection,      shown.space,   shown.camera,
                                   shown.basis,         shown.raycastOptions, shown.snapping};
  const auto choice = PrefabChoice::fromKey(QString::fromUtf8(event.mimeData()->data(kPrefabMime)));
  const Result<> placed = placePrefab(document_, draft, choice,
                                      tools::surfaceTargetAt(context, {event.position().x(), event.position().y()}))
                              .and_then([&] { return document_.preview().show(draft); });
  emit status_.hintChanged(placed ? tr("Drop: place %1 here").arg(choice.name())
                                  : QString::fromStdString(placed.error().cause));
  return placed.has_value();
}

bool DropHandler::previewDrop(const QDropEvent& event) {
  if (event.mimeData()->hasFormat(kPrefabMime)) return previewPrefab(event);
  if (!droppedFiles(event, AssetKind::model).empty()) {
    emit status_.hintChanged(tr("Drop: add the model here"));
    return true;
  }
  const auto hit = hitUnder(viewport_.toolContext(), event);
  Draft draft{document_.preview().committedLevel(), document_.selection()};
  const auto material = materialFrom(event, draft.level);
  const Object* object = hit && hit->entry.kind == Kind::object ? draft.level.objects.find(hit->entry.key) : nullptr;
  if (!object || !material || isLocked(draft.level, *object)) {
    document_.preview().cancel();
    emit status_.hintChanged(object && material ? tr("%1 is locked").arg(QString::fromStdString(object->id))
                                                : tr("Drop it on a face"));
    return false;
  }
  const std::optional<tools::PickedSurface> picked =
      tools::pickFace(viewport_.toolContext(), {event.position().x(), event.position().y()});
  const bool paintsAllFaces = event.modifiers() & Qt::ShiftModifier || !picked || object->shape() == Shape::sphere;
  const QString name = QString::fromStdString(object->id);
  emit status_.hintChanged(paintsAllFaces ? tr("Drop: paint all of %1").arg(name)
                                          : tr("Drop: paint this face of %1 · With Shift: all of it").arg(name));
  paintsAllFaces ? paintMaterial(draft.level, hit->entry, {}, *material)
                 : paintFace(draft.level, picked->face, *material);
  return document_.preview().show(std::move(draft)).has_value();
}

void DropHandler::drop(const QDropEvent& event) {
  viewport_.setFocus();
  const QStringList models = droppedFiles(event, AssetKind::model);
  if (event.mimeData()->hasFormat(kPrefabMime)) {
    document_.preview().commit(tr("Place Prefab"));
  } else if (models.empty()) {
    document_.preview().commit(tr("Paint"));
    // A picture usually has to be fitted next.
    const auto picked = tools::pickFace(viewport_.toolContext(), {event.position().x(), event.position().y()});
    if (picked && !droppedFiles(event, AssetKind::image).empty()) workspace_.toolState.selectFaces({picked->face});
  } else if (const auto hit = hitUnder(viewport_.toolContext(), event)) {
    addModels(document_, status_, models, insertionPointOn(viewport_.toolContext(), *hit), hit->normal);
  } else {
    const InsertionPoint insertion = workspace_.toolState.insertionPointAhead();
    addModels(document_, status_, models, insertion, insertion.groundPose[1]);
  }
}

void addModels(Document& document, StatusMessages& status, const QStringList& files, const InsertionPoint& insertion,
               const glm::dvec3& normal) {
  for (const QString& name : files) {
    const std::filesystem::path file = std::filesystem::path(name.toStdString()).lexically_normal();
    const auto onLoaded = [&, file, insertion, normal](const SharedAsset& asset) {
      document.tasks().whenIdle(document, [&, file, asset, insertion, normal] {
        addLoadedModel(document, status, file, asset, insertion, normal);
      });
    };
    document.assets().fetch({AssetKind::model, file}, true, document, onLoaded);
  }
}

}  // namespace limen::ui
