#include "editor/ui/docks/materials_panel.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QMimeData>

#include "editor/edits/add_remove.h"
#include "editor/edits/asset_edits.h"
#include "editor/edits/naming.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/io/models/asset_binding.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/viewport/drop_handler.h"

namespace limen::ui {
namespace {

// A tile's key is one of these prefixes followed by the material's id.
constexpr QChar kLevelPrefix = '=';
constexpr QChar kBlockoutPrefix = '+';

}  // namespace

MaterialsPanel::MaterialsPanel(Document& document, CommandRegistry& commands)
    : document_(document), commands_(commands) {
  const auto hasMaterial = [this] { return materialAt(selectedKey()) != nullptr; };
  const auto paintSelection = [](Draft& draft, const Id& material) {
    for (const Ref& ref : withContents(draft.level, draft.selection)) paintMaterial(draft.level, ref, {}, material);
  };
  const auto selectOnly = [](Draft& draft, const Id& id) { draft.selection = {{Kind::material, id}}; };
  commands.add({.id = "material.apply",
                .text = tr("&Paint the Selection"),
                .icon = "paint-bucket",
                .help = tr("Paints the selected objects with the material that is selected in the Materials dock."),
                .run = [this, paintSelection] { useSelected(tr("Paint"), paintSelection); },
                .enabled = [this, hasMaterial] { return hasMaterial() && hasPaintableSelection(); }});
  commands.add({.id = "material.edit",
                .text = tr("&Edit Material"),
                .icon = "pencil",
                .help = tr("Shows the chosen material in the Properties dock."),
                .run = [this, selectOnly] { useSelected(tr("Add Material"), selectOnly); },
                .enabled = hasMaterial});
  commands.add({.id = "material.copy",
                .text = tr("D&uplicate Material"),
                .icon = "files",
                .run = [this] { duplicateSelected(); },
                .enabled = hasMaterial});
  commands.add({.id = "material.delete",
                .text = tr("De&lete Material"),
                .icon = "trash3",
                .run = [this] { deleteSelected(); },
                .enabled = [this, hasMaterial] { return hasMaterial() && selectedKey().startsWith(kLevelPrefix); }});

  connect(&document, &Document::changed, this, [this](const Changes& changes) {
    if (const Changes materials = ofKind(changes, Kind::material); !materials.empty()) rebuild(materials);
  });
  connect(&document, &Document::selectionChanged, this, [this] {
    if (const Selection materials = ofKind(document_.selection(), Kind::material); !materials.empty())
      selectTile(materials[0].key);
  });
  connect(this, &QListWidget::itemSelectionChanged, &commands, qOverload<>(&CommandRegistry::refresh));
  // A click keeps the selected objects selected, since the user may be about to paint them.
  connect(this, &QListWidget::itemClicked, this, [this] {
    if (selectedKey().startsWith(kLevelPrefix) && !hasPaintableSelection()) commands_["material.edit"]->trigger();
  });
  connect(this, &QListWidget::itemDoubleClicked, commands["material.edit"], &QAction::trigger, Qt::QueuedConnection);
  rebuild({});
}

bool MaterialsPanel::hasPaintableSelection() const {
  return std::ranges::any_of(document_.selection(), [](const Ref& ref) {
    return ref.kind == Kind::object || ref.kind == Kind::group || ref.kind == Kind::portal;
  });
}

void MaterialsPanel::rebuild(const Changes& changes) {
  for (const Ref& ref : changes) ++versions_[ref.key];
  // The tiles must not change while one of them is being dragged.
  if (isDragging_) return;
  const Table<Material>& inLevel = document_.level().materials;
  std::vector<Tile> tiles;
  for (const Material* material : inLevel.inOrder()) {
    const QString id = QString::fromStdString(material->id);
    tiles.push_back({kLevelPrefix + id, id, tr("%1. Drag it onto a face, or double-click to edit it.").arg(id),
                     QString::number(versions_[material->id])});
  }
  for (const Material& material : blockoutMaterials()) {
    const QString id = QString::fromStdString(material.id);
    if (inLevel.contains(material.id)) continue;
    tiles.push_back(
        {kBlockoutPrefix + id, id, tr("%1, a blockout material. Using it adds it to the level.").arg(id), "0"});
  }
  setTiles(tiles);
  QFont italic = font();
  italic.setItalic(true);
  for (int row = static_cast<int>(inLevel.size()); row < count(); ++row) item(row)->setFont(italic);
}

const Material* MaterialsPanel::materialAt(const QString& key) const {
  const Id id = key.mid(1).toStdString();
  if (key.startsWith(kLevelPrefix)) return document_.level().materials.find(id);
  const auto found = std::ranges::find(blockoutMaterials(), id, &Material::id);
  return found == blockoutMaterials().end() ? nullptr : &*found;
}

void MaterialsPanel::useSelected(const QString& undoText, const std::function<void(Draft&, const Id&)>& use) {
  const auto id = std::make_shared<Id>();
  const Edit edit = [id, use, material = *materialAt(selectedKey()),
                     isInLevel = selectedKey().startsWith(kLevelPrefix)](Draft& draft) {
    *id = isInLevel ? material.id : findOrAddMaterial(draft.level, material);
    use(draft, *id);
    return Result<>();
  };
  document_.history().applyInBackground(undoText, edit, [this, id] { selectTile(*id); });
}

void MaterialsPanel::duplicateSelected() {
  Material copy = *materialAt(selectedKey());
  document_.history().apply(tr("Duplicate Material"), [&](Draft& draft) -> Result<> {
    copy.id = uniqueId(draft.level, Kind::material, copy.id);
    copy.annotations = {};
    draft.level.materials.put(copy);
    draft.selection = {refOf(copy)};
    return {};
  });
}

void MaterialsPanel::deleteSelected() {
  const Edit edit = [ref = refOf(*materialAt(selectedKey()))](Draft& draft) { return remove(draft.level, {ref}); };
  document_.history().applyInBackground(tr("Delete Material"), edit);
}

void MaterialsPanel::selectTile(const Id& material) {
  for (int row = 0; row < count(); ++row) {
    if (keyOf(*item(row)) == kLevelPrefix + QString::fromStdString(material)) setCurrentRow(row);
  }
}

void MaterialsPanel::requestThumbnail(const QString& key, int pixels) {
  Level level;
  if (const Material* material = materialAt(key)) level.materials.put(*material);
  if (key.startsWith(kBlockoutPrefix)) level = io::withAssetsLoaded(level, "blockout");
  if (level.materials.empty()) return setThumbnail(key, {});
  setThumbnail(key, thumbnails().render(*level.materials.inOrder().front(), pixels));
}

QMimeData* MaterialsPanel::mimeData(const QList<QListWidgetItem*>& items) const {
  auto* mime = new QMimeData;
  const QString key = keyOf(*items.front());
  mime->setData(key.startsWith(kLevelPrefix) ? kMaterialMime : kBlockoutMime, key.mid(1).toUtf8());
  return mime;
}

void MaterialsPanel::startDrag(Qt::DropActions actions) {
  isDragging_ = true;
  ThumbnailGrid::startDrag(actions);
  isDragging_ = false;
  rebuild({});
}

void MaterialsPanel::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  commands_.fill(*menu, {"material.apply", "material.edit", "material.copy", "material.delete", "", "add.material"});
  menu->popup(event->globalPos());
}

}  // namespace limen::ui
