// The Walks dock: the level's saved walks with their replay results, and the latest play-tests.
#pragma once

#include <QProgressBar>
#include <variant>

#include "editor/document/walk_tester.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/item_views.h"

namespace limen::ui {

class CommandRegistry;
class WalkTimeline;

class WalksPanel : public QWidget {
 public:
  /// Registers the `walk.` commands.
  WalksPanel(Document& document, ViewState& viewState, PlayController& playController, StatusMessages& status,
             CommandRegistry& commands);

 protected:
  void showEvent(QShowEvent* /*event*/) override { tester_.setAutoTest(true); }
  void hideEvent(QHideEvent* /*event*/) override { tester_.setAutoTest(false); }

 private:
  struct PlayTest {
    int number = 0;
    std::shared_ptr<const gameplay::Recording> recording;
  };
  /// A saved walk's id, or a play-test's number.
  using WalkKey = std::variant<std::monostate, Id, int>;

  void addCommands();
  void addPlayTest(const std::shared_ptr<const gameplay::Recording>& recording);
  void rebuild();
  void selectWalk(const WalkKey& key);
  void showTrail(bool keepsTime);
  void onRowActivated(QTreeWidgetItem* row);
  const PlayTest* selectedPlayTest() const;
  void keepPlayTest();
  void testAll();
  void removeSelected();
  void renderSelected();

  Document& document_;
  PlayController& playController_;
  StatusMessages& status_;
  CommandRegistry& commands_;
  WalkTester tester_{document_};
  ReportList<QTreeWidget>* list_ = new ReportList<QTreeWidget>;
  QProgressBar* progress_ = new QProgressBar;
  WalkTimeline* timeline_;
  std::vector<PlayTest> playTests_;  // the latest first
  int playTestCount_ = 0;
  std::vector<WalkKey> rows_;
  WalkKey selected_;
};

}  // namespace limen::ui
