// Add > Entity: the level's entity types, and the file that defines them.
#include <QFileDialog>
#include <QMenu>

#include "app/window/file_controller.h"
#include "app/window/menus.h"
#include "editor/edits/add_remove.h"
#include "editor/io/yaml/linked_files.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

/// More types than this are put in submenus, by the first word of their names.
constexpr std::size_t kMaxFlatEntityTypes = 25;

void addEntityOfType(Document& document, const ui::InsertionPoint& point, const EntityType& type) {
  document.history().apply(tr("Add %1").arg(QString::fromStdString(type.id)), [&](Draft& draft) -> Result<> {
    if (!draft.level.spaces.contains(point.space)) return fail("Add a space first.");
    draft.selection = {addEntity(draft.level, type, point.space, point.groundPose)};
    if (point.surface) placeOnSurface(draft.level, draft.selection, *point.surface);
    return {};
  });
}

void fillEntityMenu(QMenu& menu, const ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState) {
  qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
  menu.clear();
  std::vector<const EntityType*> types = document.level().entityTypes.inOrder();
  std::ranges::sort(types, {}, &EntityType::id);
  std::map<Id, QMenu*> submenus;
  for (const EntityType* type : types) {
    QMenu* parent = &menu;
    if (const std::size_t end = type->id.find_first_of("_-"); end != Id::npos && types.size() > kMaxFlatEntityTypes) {
      QMenu*& submenu = submenus[type->id.substr(0, end)];
      if (!submenu) submenu = menu.addMenu(ui::plainMenuText(QString::fromStdString(type->id.substr(0, end))));
      parent = submenu;
    }
    parent->setToolTipsVisible(true);
    QAction* item = parent->addAction(
        ui::icon(type->isVolume ? "bounding-box" : "geo-alt"), ui::plainMenuText(QString::fromStdString(type->id)),
        &menu,
        [&document, &toolState, chosen = *type] { addEntityOfType(document, toolState.insertionPoint(), chosen); });
    if (!type->help.empty()) item->setToolTip(ui::plainTip(QString::fromStdString(type->help)));
    item->setEnabled(commands["entity.file"]->isEnabled());
  }
  commands.fill(menu, {"", "entity.file"});
}

void chooseEntityFile(Document& document, QWidget& window) {
  const QString path = QFileDialog::getOpenFileName(
      &window, tr("Entity Types"), QString::fromStdString(document.file().assetFolder().string()), entityFileFilter());
  if (path.isEmpty()) return;
  Level level = document.level();
  level.settings.entityFile = relativeAssetPath(document.file().assetFolder(), path.toStdString());
  io::readEntityFile(level, document.file().pathOrigin());
  if (!level.settings.entityFileError.empty())
    return showFailures(window, tr("The entity types could not be read."), {{level.settings.entityFileError}});
  // Types that are in use, and that only the previous file has, become the level's own.
  document.level().entities.forEach([&](const Entity& entity) {
    const EntityType* used = document.level().entityTypes.find(entity.type);
    if (!used || level.entityTypes.contains(entity.type)) return;
    EntityType own = *used;
    own.owner.clear();
    level.entityTypes.put(std::move(own));
  });
  document.history().apply(tr("Choose Entity Types"), [&](Draft& draft) -> Result<> {
    draft.level = level;
    return {};
  });
}

}  // namespace

QString entityFileFilter() { return tr("Entity types (*.fgd *.yaml *.yml *.json);;All files (*)"); }

void addEntityCommands(ui::CommandRegistry& commands, Document& document, QWidget& window) {
  commands.add({.id = "entity.file",
                .text = tr("Entity &Types from a File…"),
                .icon = "folder2-open",
                .help = tr("Chooses the FGD or YAML file that defines your game's entities."),
                .run = [&] { chooseEntityFile(document, window); }});
}

void addEntityMenu(QMenu& parent, const ui::CommandRegistry& commands, Document& document, ui::ToolState& toolState) {
  QMenu* menu = parent.addMenu(ui::icon("geo-alt"), tr("Entity"));
  menu->setObjectName("entityMenu");
  commands.fill(*menu, {"entity.file"});
  QObject::connect(menu, &QMenu::aboutToShow, menu,
                   [&, menu] { fillEntityMenu(*menu, commands, document, toolState); });
}

}  // namespace limen::app
