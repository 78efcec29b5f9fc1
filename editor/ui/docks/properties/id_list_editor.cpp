#include "editor/ui/docks/properties/id_list_editor.h"

#include <QMenu>
#include <QPushButton>

#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {
namespace {

constexpr std::size_t kMaxMenuIds = 200;

class IdListButton : public QPushButton {
 public:
  IdListButton(const Property& property, EditorHooks hooks)
      : unsetText_(QString::fromStdString(property.unsetMeaning)), hooks_(std::move(hooks)) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &IdListButton::fillMenu);
  }

  void showValues(const std::vector<Value>& values) {
    const bool isMixed = std::ranges::count(values, values.front()) < std::ssize(values);
    commonValue_ = isMixed ? std::nullopt : std::optional(values.front());
    QStringList names;
    for (const Id& id : listed()) names << QString::fromStdString(id);
    text_ = isMixed ? tr("mixed") : (isUnset() ? unsetText_ : (names.empty() ? tr("nothing") : names.join(", ")));
    elideText();
  }

 protected:
  void resizeEvent(QResizeEvent* event) override {
    QPushButton::resizeEvent(event);
    elideText();
  }

 private:
  bool isUnset() const { return commonValue_ && std::holds_alternative<std::monostate>(*commonValue_); }
  std::vector<Id> listed() const {
    return commonValue_ && !isUnset() ? std::get<std::vector<Id>>(*commonValue_) : std::vector<Id>();
  }

  void elideText() { setText(plainMenuText(fontMetrics().elidedText(text_, Qt::ElideRight, width() - 32))); }

  void fillMenu() {
    menu()->clear();
    std::vector<Id> ids = isUnset() ? hooks_.automaticIds() : listed();
    QAction* unset = menu()->addAction(unsetText_, this, [this, ids](bool isChecked) {
      hooks_.change([isChecked, ids](const Value& /*old*/) { return isChecked ? Value() : Value(ids); }, Typing::done);
    });
    unset->setCheckable(true);
    unset->setChecked(isUnset());
    menu()->addSeparator();
    const std::size_t listedCount = ids.size();
    for (const auto& [name, icon] : hooks_.choices()) {
      Id id = name.toStdString();
      if (ids.size() < kMaxMenuIds && std::ranges::count(ids, id) == 0) ids.push_back(std::move(id));
    }
    for (std::size_t index = 0; index < ids.size(); ++index) {
      QAction* item = menu()->addAction(plainMenuText(QString::fromStdString(ids[index])), this,
                                        [this, id = ids[index]](bool isChecked) { setListed(id, isChecked); });
      item->setCheckable(true);
      item->setChecked(index < listedCount);
    }
  }

  void setListed(const Id& id, bool isListed) const {
    const auto change = [id, isListed, automatic = hooks_.automaticIds()](const Value& old) {
      const auto* before = std::get_if<std::vector<Id>>(&old);
      std::vector<Id> ids = before ? *before : automatic;
      std::erase(ids, id);
      if (isListed) ids.push_back(id);
      return Value(ids);
    };
    hooks_.change(change, Typing::done);
  }

  QString unsetText_;
  EditorHooks hooks_;
  std::optional<Value> commonValue_;  // no value if the selected entries differ
  QString text_;
};

}  // namespace

ValueEditor makeIdListEditor(const Property& property, const EditorHooks& hooks) {
  auto* button = new IdListButton(property, hooks);
  return {button, [button](const std::vector<Value>& values) { button->showValues(values); }};
}

}  // namespace limen::ui
