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

// A tile's key is one of these, and an id.
constexpr QChar kOwnTile = '=';
constexpr QChar kBlockoutTile = '+';

}  // namespace

MaterialsPanel::MaterialsPanel(Document& document, CommandRegistry& commands)
    : document_(document), commands_(commands) {
  const auto isChosen = [this] { return materialAt(chosen()) != nullptr; };
  commands.add({.id = "material.apply",
                .text = tr("&Paint the Selection"),
                .icon = "paint-bucket",
                .help = tr("Gives the selected objects the material that is chosen in the Materials dock."),
                .run =
                    [this] {
                      useChosen(tr("Paint"), [](Draft& draft, const Id& material) {
                        for (const Ref& ref : withContents(draft.level, draft.selection))
                          paint(draft.level, ref, {}, material);
                      });
                    },
                .enabled = [this, isChosen] { return isChosen() && hasPaintableSelection(); }});
  commands.add({.id = "material.edit",
                .text = tr("&Edit Material"),
                .icon = "pencil",
                .help = tr("Shows the chosen material in the Properties dock."),
                .run =
                    [this] {
                      useChosen(tr("Add Material"),
                                [](Draft& draft, const Id& id) { draft.selection = {{Kind::material, id}}; });
                    },
                .enabled = isChosen});
  commands.add({.id = "material.copy",
                .text = tr("D&uplicate Material"),
                .icon = "files",
                .run =
                    [this] {
                      Material copy = *materialAt(chosen());
                      document_.history().apply(tr("Duplicate Material"), [&](Draft& draft) -> Result<> {
                        copy.id = freshId(draft.level, Kind::material, copy.id);
                        copy.annotations = {};
                        draft.level.materials.put(copy);
                        draft.selection = {refOf(copy)};
                        return {};
                      });
                    },
                .enabled = isChosen});
  commands.add({.id = "material.delete",
                .text = tr("De&lete Material"),
                .icon = "trash3",
                .run =
                    [this] {
                      const Ref ref = refOf(*materialAt(chosen()));
                      document_.history().applyToMany(tr("Delete Material"),
                                                      [ref](Draft& draft) { return remove(draft.level, {ref}); });
                    },
                .enabled = [this, isChosen] { return isChosen() && chosen().startsWith(kOwnTile); }});

  connect(&document, &Document::changed, this, [this](const Changes& changes) {
    if (const Changes materials = ofKind(changes, Kind::material); !materials.empty()) rebuild(materials);
  });
  connect(&document, &Document::selectionChanged, this, [this] {
    if (const Selection materials = ofKind(document_.selection(), Kind::material); !materials.empty())
      choose(materials[0].key);
  });
  connect(this, &QListWidget::itemSelectionChanged, &commands, qOverload<>(&CommandRegistry::refresh));
  // A click leaves selected objects alone, as they may be about to be painted.
  connect(this, &QListWidget::itemClicked, this, [this] {
    if (chosen().startsWith(kOwnTile) && !hasPaintableSelection()) commands_["material.edit"]->trigger();
  });
  connect(
      this, &QListWidget::itemDoubleClicked, this, [this] { commands_["material.edit"]->trigger(); },
      Qt::QueuedConnection);
  rebuild({});
}

bool MaterialsPanel::hasPaintableSelection() const {
  return std::ranges::any_of(document_.selection(), [](const Ref& ref) {
    return ref.kind == Kind::object || ref.kind == Kind::group || ref.kind == Kind::portal;
  });
}

void MaterialsPanel::rebuild(const Changes& changes) {
  for (const Ref& ref : changes) ++versions_[ref.key];
  // Tiles must stay where they are while one of them is dragged over the level.
  if (isDragging_) return;
  const Table<Material>& own = document_.level().materials;
  std::vector<Tile> tiles;
  for (const Material* material : own.inOrder()) {
    const QString id = QString::fromStdString(material->id);
    tiles.push_back({kOwnTile + id, id, tr("%1. Drag it onto a face, or double-click to edit it.").arg(id),
                     QString::number(versions_[material->id])});
  }
  for (const Material& material : blockoutMaterials()) {
    const QString id = QString::fromStdString(material.id);
    if (own.contains(material.id)) continue;
    tiles.push_back(
        {kBlockoutTile + id, id, tr("%1, of the blockout set. It joins the level when it is used.").arg(id), "0"});
  }
  setTiles(tiles);
  QFont slanted = font();
  slanted.setItalic(true);
  for (int row = static_cast<int>(own.size()); row < count(); ++row) item(row)->setFont(slanted);
}

const Material* MaterialsPanel::materialAt(const QString& key) const {
  const Id id = key.mid(1).toStdString();
  if (key.startsWith(kOwnTile)) return document_.level().materials.find(id);
  const auto found = std::ranges::find(blockoutMaterials(), id, &Material::id);
  return found == blockoutMaterials().end() ? nullptr : &*found;
}

void MaterialsPanel::useChosen(const QString& step, const std::function<void(Draft&, const Id&)>& use) {
  const auto id = std::make_shared<Id>();
  const Edit edit = [id, use, material = *materialAt(chosen()), isOwn = chosen().startsWith(kOwnTile)](Draft& draft) {
    *id = isOwn ? material.id : adoptMaterial(draft.level, material);
    use(draft, *id);
    return Result<>();
  };
  document_.history().applyToMany(step, edit, [this, id] { choose(*id); });
}

void MaterialsPanel::choose(const Id& material) {
  for (int row = 0; row < count(); ++row) {
    if (keyOf(*item(row)) == kOwnTile + QString::fromStdString(material)) setCurrentRow(row);
  }
}

void MaterialsPanel::illustrate(const QString& key, int side) {
  Level level;
  if (const Material* material = materialAt(key)) level.materials.put(*material);
  if (key.startsWith(kBlockoutTile)) level = io::withAssetsLoaded(level, "blockout");
  setPicture(key, level.materials.empty() ? QImage() : thumbnails().of(*level.materials.inOrder().front(), side));
}

QMimeData* MaterialsPanel::mimeData(const QList<QListWidgetItem*>& items) const {
  auto* carried = new QMimeData;
  const QString key = keyOf(*items.front());
  carried->setData(key.startsWith(kOwnTile) ? kMaterialMime : kBlockoutMime, key.mid(1).toUtf8());
  return carried;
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
