#include "editor/ui/docks/materials_panel.h"

#include <QCollator>
#include <QContextMenuEvent>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QSlider>

#include "editor/edits/add_remove.h"
#include "editor/edits/asset_edits.h"
#include "editor/edits/naming.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/models/asset_binding.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/viewport/drop_handler.h"
#include "editor/ui/widgets/asset_files.h"
#include "editor/ui/widgets/layouts.h"
#include "editor/ui/widgets/search_field.h"

namespace limen::ui {
namespace {

// A tile's key is one of these prefixes followed by the material's id.
constexpr QChar kLevelPrefix = '=';
constexpr QChar kBlockoutPrefix = '+';

}  // namespace

MaterialsPanel::MaterialsPanel(Document& document, ToolState& toolState, CommandRegistry& commands)
    : document_(document), toolState_(toolState), commands_(commands) {
  const auto hasMaterial = [this] { return materialAt(selectedKey()) != nullptr; };
  const auto paintSelection = [this] {
    useSelected(tr("Paint"), [faces = toolState_.selectedFaces()](Draft& draft, const Id& material) {
      for (const FaceRef& face : faces) {
        if (!polygonsOf(draft.level, face).empty()) paintFace(draft.level, face, material);
      }
      for (const Ref& ref : faces.empty() ? withContents(draft.level, draft.selection) : Selection())
        paintMaterial(draft.level, ref, {}, material);
    });
  };
  const auto selectOnly = [](Draft& draft, const Id& id) { draft.selection = {{Kind::material, id}}; };
  commands.add(
      {.id = "material.apply",
       .text = tr("&Paint the Selection"),
       .icon = "paint-bucket",
       .help = tr("Paints the selected faces or objects with the material that is selected in the Materials dock."),
       .run = paintSelection,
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

  addUsageCommands();

  connect(this, &QListWidget::itemSelectionChanged, this, [this] {
    const Material* material = materialAt(selectedKey());
    toolState_.setMaterial(material ? std::optional(*material) : std::nullopt);
  });
  connect(&toolState, &ToolState::materialPickedUp, this, [this](const Id& material) {
    clearSelection();
    selectTile(material);
  });
  connect(&document, &Document::replaced, this, &QListWidget::clearSelection);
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

QWidget* MaterialsPanel::withControls() {
  QLineEdit* search = makeSearchField("materialSearch", tr("Search the materials"));
  connect(search, &QLineEdit::textChanged, this, &ThumbnailGrid::setFilter);
  auto* size = new QSlider(Qt::Horizontal);
  size->setObjectName("thumbnailSize");
  size->setToolTip(tr("The size of the thumbnails"));
  size->setAccessibleName(size->toolTip());
  size->setRange(32, 200);
  size->setMaximumWidth(80);
  size->setValue(iconSize().width());
  connect(size, &QSlider::valueChanged, this, [this](int pixels) {
    setThumbnailSize(pixels);
    QSettings().setValue("materials/thumbnailSize", pixels);
  });
  size->setValue(QSettings().value("materials/thumbnailSize", size->value()).toInt());
  auto* page = new QWidget;
  makeLayout<QVBoxLayout>(
      page, {makeLayout<QHBoxLayout>(nullptr, {{search, 1}, size}, {.margins = QMargins(4, 0, 4, 0)}), this},
      {.margins = QMargins()});
  page->setFocusProxy(this);
  return page;
}

void MaterialsPanel::addUsageCommands() {
  const auto isInLevel = [this] { return selectedKey().startsWith(kLevelPrefix) && materialAt(selectedKey()); };
  commands_.add({.id = "material.folder",
                 .text = tr("Add a &Folder of Textures…"),
                 .icon = "folder-plus",
                 .help = tr("Adds a material for each image in a folder and in the folders inside it."),
                 .run = [this] { addFolder(); }});
  commands_.add(
      {.id = "material.select",
       .text = tr("&Select Objects With It"),
       .help = tr("Selects the objects that have the chosen material on any face."),
       .run = [this] { document_.select(objectsWithMaterial(document_.level(), materialAt(selectedKey())->id)); },
       .enabled = isInLevel});
  const auto selectFaces = [this] {
    const Level& level = document_.level();
    const Id material = materialAt(selectedKey())->id;
    std::vector<FaceRef> faces;
    for (const Ref& ref : objectsWithMaterial(level, material)) {
      std::ranges::copy_if(facesOf(*level.objects.find(ref.key)), std::back_inserter(faces),
                           [&](const FaceRef& face) { return materialOf(level, face) == material; });
    }
    toolState_.selectFaces(std::move(faces));
  };
  commands_.add(
      {.id = "material.selectFaces", .text = tr("Select Fa&ces With It"), .run = selectFaces, .enabled = isInLevel});
  commands_.add(
      {.id = "material.replace",
       .text = tr("&Replace It…"),
       .help = tr("Puts another material in place of the chosen one: on the selected objects, or else everywhere."),
       .run = [this] { chooseReplacement(); },
       .enabled = isInLevel});
}

void MaterialsPanel::addFolder() {
  const std::filesystem::path levelFolder = document_.file().assetFolder();
  const QString folder = QFileDialog::getExistingDirectory(this, tr("Add a Folder of Textures"),
                                                           QString::fromStdString(levelFolder.string()));
  if (folder.isEmpty()) return;
  document_.history().applyInBackground(tr("Add Textures"), [=](Draft& draft) -> Result<> {
    std::set<std::string> known;
    draft.level.materials.forEach([&](const Material& material) { known.insert(material.texture.path); });
    bool hasImages = false;
    for (const QFileInfo& file : listAssetsIn(folder).files) {
      const std::string path = relativeAssetPath(levelFolder, file.filePath().toStdString());
      if (io::assetKindOf(path) != AssetKind::image) continue;
      hasImages = true;
      Material material = materialForTexture(path);
      material.id = uniqueId(draft.level, Kind::material, material.id);
      if (!known.contains(path)) draft.level.materials.put(std::move(material));
    }
    return hasImages ? Result<>() : fail(inQuotes(folder.toStdString()) + " holds no images.");
  });
}

void MaterialsPanel::chooseReplacement() {
  const Id old = materialAt(selectedKey())->id;
  QStringList names;
  for (int row = 0; row < count(); ++row) names << item(row)->text();
  bool isAccepted = false;
  const QString name = QInputDialog::getItem(this, tr("Replace Material"), tr("Replace it with:"), names, currentRow(),
                                             false, &isAccepted);
  if (!isAccepted) return;
  setCurrentRow(static_cast<int>(names.indexOf(name)));
  useSelected(tr("Replace Material"), [old](Draft& draft, const Id& replacement) {
    const Selection selected = ofKind(withContents(draft.level, draft.selection), Kind::object);
    replaceMaterial(draft.level, selected.empty() ? objectsWithMaterial(draft.level, old) : selected, old, replacement);
  });
}

bool MaterialsPanel::hasPaintableSelection() const {
  return !toolState_.selectedFaces().empty() || std::ranges::any_of(document_.selection(), [](const Ref& ref) {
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
  // By name, so that a blockout material stays where it is when it joins the level.
  QCollator collator(QLocale::English);
  collator.setNumericMode(true);
  collator.setCaseSensitivity(Qt::CaseInsensitive);
  std::ranges::stable_sort(tiles, collator, &Tile::name);
  const QString chosen = selectedKey();
  setTiles(tiles);
  // A blockout material that has just joined the level stays the current one.
  if (selectedKey().isEmpty() && chosen.startsWith(kBlockoutPrefix)) selectTile(chosen.mid(1).toStdString());
  QFont italic = font();
  italic.setItalic(true);
  for (int row = 0; row < count(); ++row) {
    if (keyOf(*item(row)).startsWith(kBlockoutPrefix)) item(row)->setFont(italic);
  }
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
  commands_.fill(*menu, {"material.apply", "material.edit", "material.copy", "material.delete", "", "material.select",
                         "material.selectFaces", "material.replace", "", "add.material", "material.folder"});
  menu->popup(event->globalPos());
}

}  // namespace limen::ui
