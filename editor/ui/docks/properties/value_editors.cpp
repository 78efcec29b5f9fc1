#include "editor/ui/docks/properties/value_editors.h"

#include <QApplication>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QElapsedTimer>
#include <QListView>
#include <QMenu>
#include <QWheelEvent>

#include "editor/edits/expression_parser.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/value_text.h"
#include "editor/tools/overlays/overlay_builder.h"
#include "editor/ui/docks/properties/id_list_editor.h"
#include "editor/ui/widgets/asset_files.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/layouts.h"

namespace limen::ui {
namespace {

using Values = std::vector<Value>;

ValueChange setTo(Value value) {
  return [value = std::move(value)](const Value& /*old*/) { return value; };
}

/// The text that `textOf` returns for all the values, or no value if they differ.
template <class TextOf>
std::optional<QString> commonText(const Values& values, TextOf textOf) {
  const std::string first = textOf(values.front());
  const bool same = std::ranges::all_of(
      values, [&](const Value& value) { return value == values.front() || textOf(value) == first; });
  return same ? std::optional(QString::fromStdString(first)) : std::nullopt;
}

double* componentOf(Value& value, int axis) {
  if (auto* pair = std::get_if<glm::dvec2>(&value)) return &(*pair)[axis];
  if (auto* triple = std::get_if<glm::dvec3>(&value)) return &(*triple)[axis];
  return std::get_if<double>(&value);
}

double stepOf(const Property& property) {
  if (property.unit == "°") return 5;
  return property.type == PropertyType::integer || property.unit == "px" || property.unit == "kg" ? 1 : 0.05;
}

bool applyNumber(const Property& property, const EditorHooks& hooks, int axis, const QString& text, Typing typing) {
  if (text.isEmpty()) return !property.unsetMeaning.empty() && hooks.change(setTo({}), typing);
  const auto number = evaluate(text.toStdString());
  const auto adjust = parseAdjustment(text.toStdString());
  // A relative change such as "+=2" would accumulate if it were applied on every keystroke.
  if (adjust && typing == Typing::inProgress) return true;
  const auto change = [&property, axis, number, adjust](Value value) {
    // The other components of an unset vector start at 0, or as this one if they may not be 0.
    const glm::dvec3 others(property.min > 0 ? number.value_or(0) : 0);
    if (!componentOf(value, axis)) value = property.type == PropertyType::vector3 ? Value(others) : Value(0.0);
    double& changed = *componentOf(value, axis);
    changed = number ? *number : roundNoise(adjust(changed));
    return value;
  };
  return (number || adjust) && hooks.change(change, typing);
}

ValueEditor numbersEditor(const Property& property, const EditorHooks& hooks, int count) {
  auto* row = new QWidget;
  auto* layout = makeLayout<QHBoxLayout>(row, {}, {.margins = QMargins(), .spacing = 3});
  std::vector<LiveLineEdit*> fields;
  for (int axis = 0; axis < count; ++axis) {
    fields.push_back(new LiveLineEdit([&property, hooks, axis](const QString& text, Typing typing) {
      return applyNumber(property, hooks, axis, text.trimmed(), typing);
    }));
    fields.back()->setStep(stepOf(property));
    const glm::vec4& stripe = tools::colors::kAxes[axis];
    if (count > 1) fields.back()->setStripe(QColor::fromRgbF(stripe.r, stripe.g, stripe.b));
    layout->addWidget(fields.back());
  }
  row->setFocusProxy(fields.front());
  return {row, [&property, fields](const Values& values) {
            for (int axis = 0; axis < std::ssize(fields); ++axis) {
              const auto textOf = [&](Value value) {
                return componentOf(value, axis) ? numberText(*componentOf(value, axis)) : "";
              };
              fields[axis]->showCommonText(commonText(values, textOf), QString::fromStdString(property.unsetMeaning));
            }
          }};
}

ValueEditor flagEditor(const EditorHooks& hooks) {
  auto* box = new QCheckBox;
  QObject::connect(box, &QCheckBox::clicked, box, [hooks](bool on) { hooks.change(setTo(on), Typing::done); });
  return {
      box, [box](const Values& values) {
        const auto on = std::ranges::count(values, Value(true));
        box->setCheckState(on == 0 ? Qt::Unchecked : (on == std::ssize(values) ? Qt::Checked : Qt::PartiallyChecked));
        box->setTristate(box->checkState() == Qt::PartiallyChecked);
      }};
}

ValueEditor colorEditor(const EditorHooks& hooks) {
  auto* field = new LiveLineEdit([hooks](const QString& text, Typing typing) {
    const auto color = parseColor((text.startsWith('#') ? text : '#' + text).trimmed().toStdString());
    return color && hooks.change(setTo(*color), typing);
  });
  QAction* pick = field->addAction(swatch(Qt::transparent), QLineEdit::LeadingPosition);
  pick->setToolTip(QObject::tr("Choose a colour"));
  QObject::connect(pick, &QAction::triggered, field, [field, hooks] {
    const auto set = [&hooks](const QColor& color, Typing typing) {
      hooks.change(setTo(*parseColor(color.name().toStdString())), typing);
    };
    const QColor before(field->text());
    QColorDialog dialog(before, field->window());
    QObject::connect(&dialog, &QColorDialog::currentColorChanged, field, [&](const QColor& color) {
      if (before.isValid()) set(color, Typing::inProgress);
    });
    const QColor chosen = dialog.exec() == QDialog::Accepted ? dialog.currentColor() : before;
    if (chosen.isValid()) set(chosen, Typing::done);
  });
  return {field, [field, pick](const Values& values) {
            const auto text = commonText(values, [](const Value& value) { return colorText(std::get<Color>(value)); });
            field->showCommonText(text);
            pick->setIcon(swatch(text ? QColor(*text) : QColor(Qt::transparent)));
          }};
}

std::string stringValue(const Value& value) { return std::get<std::string>(value); }

ValueEditor textEditor(const EditorHooks& hooks) {
  auto* field = new LiveLineEdit(
      [hooks](const QString& text, Typing typing) { return hooks.change(setTo(text.toStdString()), typing); });
  return {field, [field](const Values& values) { field->showCommonText(commonText(values, stringValue)); }};
}

/// Applies the path only when typing is done, to avoid loading partial paths.
ValueEditor pathEditor(const Property& property, const EditorHooks& hooks) {
  auto* field = new LiveLineEdit([hooks](const QString& text, Typing typing) {
    return typing == Typing::inProgress || hooks.change(setTo(text.toStdString()), typing);
  });
  const auto apply = [hooks](const std::string& path) { hooks.change(setTo(path), Typing::done); };
  const auto browse = [field, hooks, apply, kind = property.assetKind] {
    const QString file = chooseAssetFile(*field->window(), kind, hooks.folder());
    if (!file.isEmpty()) apply(relativeAssetPath(hooks.folder(), file.toStdString()));
  };
  QAction* pick = field->addAction(icon("folder2-open"), QLineEdit::TrailingPosition);
  const bool isFolder = property.assetKind == AssetKind::folder;
  pick->setToolTip(isFolder ? QObject::tr("Choose a folder") : QObject::tr("Choose a file"));
  QObject::connect(pick, &QAction::triggered, field, [field, browse, apply, &property] {
    if (property.assetKind != AssetKind::image) return browse();
    auto* menu = new QMenu(field);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(QObject::tr("&File…"), field, browse);
    menu->addAction(QObject::tr("&None"), field, [apply] { apply({}); });
    menu->addSeparator();
    for (const std::string& name : patternNames()) {
      const std::string path = std::string(kBuiltinPrefix) + name + (property.key == "normal_map" ? "-normal" : "");
      menu->addAction(QString::fromStdString(name), field, [apply, path] { apply(path); });
    }
    menu->popup(field->mapToGlobal(field->rect().bottomLeft()));
  });
  return {field, [field](const Values& values) { field->showCommonText(commonText(values, stringValue)); }};
}

/// The format is "x y; x y; x y", or the same with z.
template <class Point>
ValueEditor pointsEditor(const EditorHooks& hooks) {
  auto* field = new LiveLineEdit([hooks](const QString& text, Typing typing) {
    std::vector<Point> points;
    for (const QString& point : text.trimmed().split(';', Qt::SkipEmptyParts)) {
      const QStringList numbers = point.split(' ', Qt::SkipEmptyParts);
      if (numbers.size() != Point::length()) return false;
      points.emplace_back();
      for (int axis = 0; axis < Point::length(); ++axis) {
        const auto number = evaluate(numbers[axis].toStdString());
        if (!number) return false;
        points.back()[axis] = *number;
      }
    }
    return hooks.change(setTo(points), typing);
  });
  const auto textOf = [](const Value& value) {
    std::string text;
    for (const Point& point : std::get<std::vector<Point>>(value)) {
      if (!text.empty()) text += "; ";
      for (int axis = 0; axis < Point::length(); ++axis) text += (axis > 0 ? " " : "") + numberText(point[axis]);
    }
    return text;
  };
  return {field, [=](const Values& values) { field->showCommonText(commonText(values, textOf)); }};
}

/// The format is "1, 2, 128".
ValueEditor integersEditor(const EditorHooks& hooks) {
  auto* field = new LiveLineEdit([hooks](QString text, Typing typing) {
    std::vector<int> integers;
    for (const QString& word : text.replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
      bool isInteger = false;
      integers.push_back(word.toInt(&isInteger));
      if (!isInteger) return false;
    }
    return hooks.change(setTo(integers), typing);
  });
  const auto textOf = [](const Value& value) {
    std::string text;
    for (const int integer : std::get<std::vector<int>>(value)) {
      text += (text.empty() ? "" : ", ") + std::to_string(integer);
    }
    return text;
  };
  return {field, [=](const Values& values) { field->showCommonText(commonText(values, textOf), QObject::tr("none")); }};
}

/// Its keyboard search prefers an exact match to an earlier prefix match.
class ChoiceList : public QListView {
 public:
  void keyboardSearch(const QString& text) override {
    if (!sinceLastKey_.isValid() || sinceLastKey_.hasExpired(QApplication::keyboardInputInterval())) typed_.clear();
    sinceLastKey_.start();
    typed_ += text;
    QListView::keyboardSearch(text);
    // The last match wins, so one in the same letter case is preferred.
    for (const Qt::MatchFlag flag : {Qt::MatchFixedString, Qt::MatchExactly}) {
      const QModelIndexList exact = model()->match(model()->index(0, 0), Qt::DisplayRole, typed_, 1, flag);
      if (!exact.empty()) setCurrentIndex(exact[0]);
    }
  }

 private:
  QString typed_;
  QElapsedTimer sinceLastKey_;
};

/// Populates its list only while it is in use, since a level may have thousands.
class ChoiceBox : public QComboBox {
 public:
  ChoiceBox(const EditorHooks& hooks, const Property& property) : choices_(hooks.choices), property_(property) {
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(4);
    setView(new ChoiceList);
    setPlaceholderText(QObject::tr("mixed"));
    connect(this, &QComboBox::activated, this,
            [this, change = hooks.change] { change(setTo(currentData().toString().toStdString()), Typing::done); });
  }

  void showChoice(const std::optional<QString>& choice) {
    if (count() > 0 && choice == choice_ && findData(choice.value_or("")) == currentIndex()) return;
    choice_ = choice;
    populate(hasFocus());
  }

  void showPopup() override {
    populate(true);
    QComboBox::showPopup();
  }

 protected:
  void keyPressEvent(QKeyEvent* event) override {
    populate(true);
    QComboBox::keyPressEvent(event);
  }
  /// Scrolling the dock must not change the value under the pointer.
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }

 private:
  QString labelOf(const QString& choice) const {
    const auto index = std::ranges::find(property_.choices, choice.toStdString()) - property_.choices.begin();
    return index < std::ssize(property_.choiceLabels) ? QString::fromStdString(property_.choiceLabels[index]) : choice;
  }

  void populate(bool all) {
    clear();
    if (property_.type == PropertyType::id) addItem(tr("none"), "");
    for (const auto& [choice, choiceIcon] : all ? choices_() : Choices()) addItem(choiceIcon, labelOf(choice), choice);
    if (choice_ && findData(*choice_) < 0) addItem(labelOf(*choice_), *choice_);
    setCurrentIndex(choice_ ? findData(*choice_) : -1);
  }

  std::function<Choices()> choices_;
  const Property& property_;
  std::optional<QString> choice_;
};

ValueEditor choiceEditor(const Property& property, EditorHooks hooks) {
  if (property.type == PropertyType::choice) {
    hooks.choices = [&property] {
      Choices words;
      for (const std::string& word : property.choices) words.emplace_back(QString::fromStdString(word), QIcon());
      return words;
    };
  }
  auto* box = new ChoiceBox(hooks, property);
  return {box, [box](const Values& values) { box->showChoice(commonText(values, stringValue)); }};
}

}  // namespace

ValueEditor makeValueEditor(const Property& property, const EditorHooks& hooks) {
  switch (property.type) {
    case PropertyType::flag:
    case PropertyType::section: return flagEditor(hooks);
    case PropertyType::integer:
    case PropertyType::number: return numbersEditor(property, hooks, 1);
    case PropertyType::vector2: return numbersEditor(property, hooks, 2);
    case PropertyType::vector3: return numbersEditor(property, hooks, 3);
    case PropertyType::color: return colorEditor(hooks);
    case PropertyType::choice:
    case PropertyType::id: return choiceEditor(property, hooks);
    case PropertyType::ids: return makeIdListEditor(property, hooks);
    case PropertyType::points: return pointsEditor<glm::dvec2>(hooks);
    case PropertyType::positions: return pointsEditor<glm::dvec3>(hooks);
    case PropertyType::integers: return integersEditor(hooks);
    case PropertyType::path: return pathEditor(property, hooks);
    case PropertyType::texts:
    case PropertyType::text: break;
  }
  return textEditor(hooks);
}

}  // namespace limen::ui
