#include "editor/ui/docks/problems_panel.h"

#include <QApplication>
#include <QScopedValueRollback>
#include <QScrollBar>

#include "editor/ui/widgets/layouts.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {

QIcon iconOf(checks::Severity severity) {
  const bool isError = severity == checks::Severity::error;
  QPixmap pixmap = icon(isError ? "x-circle-fill" : "exclamation-triangle-fill").pixmap(32);
  QPainter painter(&pixmap);
  painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
  painter.fillRect(pixmap.rect(), isError ? QColor(0xe8, 0x55, 0x4c) : QColor(0xe0, 0xa0, 0x20));
  painter.end();
  return pixmap;
}

/// A model rather than a QTreeWidget, because one missing material can produce ten thousand rows.
class ProblemsPanel::Model : public QAbstractTableModel {
 public:
  enum Column { kProblem, kSpace, kFix, kColumns };

  Model(Document& document, QObject* parent) : QAbstractTableModel(parent), document_(document) {}

  void setProblems(std::span<const checks::Problem> problems) {
    beginResetModel();
    problems_.assign(problems.begin(), problems.end());
    endResetModel();
  }
  const checks::Problem& at(int row) const { return problems_[row]; }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(problems_.size());
  }
  int columnCount(const QModelIndex& /*parent*/) const override { return kColumns; }

  QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
    return role == Qt::DisplayRole ? QStringList{tr("Problem"), tr("Space"), tr("Fix")}.at(section) : QVariant();
  }

  QVariant data(const QModelIndex& index, int role) const override {
    const checks::Problem& problem = at(index.row());
    if (role == Qt::ToolTipRole) return plainTip(QString::fromStdString(problem.message + " [" + problem.code + "]"));
    if (role == Qt::ForegroundRole && problem.isIntended) return QApplication::palette().placeholderText();
    if (role == Qt::DecorationRole && index.column() == kProblem) {
      return problem.isIntended ? icon("check2") : problem.severity == checks::Severity::error ? error_ : warning_;
    }
    if (role != Qt::DisplayRole) return {};
    if (index.column() == kSpace) return QString::fromStdString(spaceOf(document_.level(), problem.ref));
    return QString::fromStdString(index.column() == kFix ? problem.fix.name : problem.message);
  }

 private:
  const Document& document_;
  std::vector<checks::Problem> problems_;
  QIcon error_ = iconOf(checks::Severity::error);
  QIcon warning_ = iconOf(checks::Severity::warning);
};

ProblemsPanel::ProblemsPanel(Document& document, ViewState& viewState, PlayController& playController,
                             BackgroundChecker& checker)
    : document_(document),
      viewState_(viewState),
      playController_(playController),
      checker_(checker),
      model_(new Model(document, this)) {
  list_->setModel(model_);
  list_->setSelectionMode(QTreeView::ExtendedSelection);
  stretchFirstColumn(*list_);
  list_->header()->resizeSection(Model::kSpace, 12 * fontMetrics().averageCharWidth());
  list_->header()->resizeSection(Model::kFix, 30 * fontMetrics().averageCharWidth());
  setFocusProxy(list_);
  fix_->setObjectName("fixProblem");
  markIntended_->setObjectName("intendProblem");
  markIntended_->setToolTip(tr("The mark is saved in the level, and limen check respects it too."));
  showIntended_->setObjectName("showIntended");

  auto* buttons =
      makeLayout<QHBoxLayout>(nullptr, {fix_, markIntended_}, {.margins = QMargins(4, 4, 4, 4), .spacing = 6});
  buttons->addStretch();
  buttons->addWidget(showIntended_);
  makeLayout<QVBoxLayout>(this, {buttons, list_}, {.margins = QMargins(), .spacing = 0});

  const auto goTo = [this](const QModelIndex& index) {
    if (!isRebuilding_ && index.isValid()) viewState_.reveal(Ref(model_->at(index.row()).ref));
  };
  connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this, goTo] {
    updateButtons();
    if (const QModelIndexList rows = list_->selectionModel()->selectedRows(); rows.size() == 1) goTo(rows[0]);
  });
  connect(list_, &QTreeView::activated, this, goTo);
  connect(fix_, &QPushButton::clicked, this, &ProblemsPanel::fixSelected);
  connect(markIntended_, &QPushButton::clicked, this,
          [this] { checker_.markProblemsIntended(selected(), !selected().front().isIntended); });
  connect(showIntended_, &QCheckBox::toggled, this, &ProblemsPanel::rebuild);
  connect(&checker, &BackgroundChecker::checked, this, &ProblemsPanel::rebuild);
  connect(&playController, &PlayController::playChanged, this, &ProblemsPanel::updateButtons);
  rebuild();
}

std::vector<checks::Problem> ProblemsPanel::selected() const {
  std::vector<checks::Problem> problems;
  for (const QItemSelectionRange& range : list_->selectionModel()->selection()) {
    for (int row = range.top(); row <= range.bottom(); ++row) problems.push_back(model_->at(row));
  }
  return problems;
}

void ProblemsPanel::fixSelected() {
  const std::vector<checks::Problem> problems = selected();
  document_.preview().interrupt();
  const QString name = problems.size() == 1 ? QString::fromStdString(problems[0].fix.name) : tr("Fix Problems");
  const auto fix = [level = document_.level(), problems,
                    isUpToDate = checker_.isUpToDate()](const JobContext& context) mutable {
    if (problems.size() == 1 && isUpToDate) {
      problems[0].fix.apply(level);
      return level;
    }
    checks::fixProblems(level, problems, [&](std::size_t left) {
      context.reportProgress(static_cast<int>(100 - 100 * left / problems.size()));
      return !context.stop.stop_requested();
    });
    return level;
  };
  document_.tasks().run({tr("Fixing the problems")}, fix, [&document = document_, name](const Level& fixed) {
    document.history().apply(name, [&](Draft& draft) -> Result<> {
      draft.level = fixed;
      return {};
    });
  });
}

void ProblemsPanel::rebuild() {
  const QScopedValueRollback rebuilding(isRebuilding_, true);
  const std::vector<checks::Problem> before = selected();
  const int scroll = list_->verticalScrollBar()->value();
  const std::vector<checks::Problem>& all = checker_.problems();
  const auto intended = std::ranges::count_if(all, &checks::Problem::isIntended);
  const std::span listed(all.begin(), all.end() - (showIntended_->isChecked() ? 0 : intended));
  model_->setProblems(listed);
  list_->setPlaceholder(checker_.isUpToDate() ? tr("No problems.") : tr("Checking…"));
  showIntended_->setText(tr("Show intended (%1)").arg(intended));
  const auto same = std::ranges::find_if(listed, [&](const checks::Problem& problem) {
    return before.size() == 1 && problem.ref == before[0].ref && problem.code == before[0].code;
  });
  if (same != listed.end()) list_->setCurrentIndex(model_->index(static_cast<int>(same - listed.begin()), 0));
  list_->verticalScrollBar()->setValue(scroll);
  updateButtons();
}

void ProblemsPanel::updateButtons() {
  const std::vector<checks::Problem> problems = selected();
  const auto fixable = std::ranges::count_if(problems, [](const auto& one) { return one.fix.apply != nullptr; });
  const QString name = fixable == 0           ? tr("Fix")
                       : problems.size() == 1 ? QString::fromStdString(problems[0].fix.name)
                                              : tr("Fix %1").arg(fixable);
  fix_->setText(plainMenuText(fontMetrics().elidedText(name, Qt::ElideMiddle, 34 * fontMetrics().averageCharWidth())));
  fix_->setEnabled(fixable > 0 && !playController_.playSession());
  markIntended_->setText(!problems.empty() && problems[0].isIntended ? tr("Not Intended") : tr("Mark as Intended"));
  markIntended_->setEnabled(!problems.empty() && !playController_.playSession());
}

}  // namespace limen::ui
