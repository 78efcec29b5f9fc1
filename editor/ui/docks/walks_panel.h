// The Walks dock: the walks that the level keeps, with how each fares now, and the latest play-tests.
#pragma once

#include <variant>

#include "editor/document/walk_tester.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/report_list.h"

class QProgressBar;

namespace limen::ui {

class CommandRegistry;
class WalkTimeline;

class WalksPanel : public QWidget {
 public:
  /// It adds the `walk.` commands.
  WalksPanel(Document& document, ViewState& viewState, PlayController& playController, StatusMessages& status,
             CommandRegistry& commands);

  const WalkTester& tester() const { return tester_; }

 protected:
  void showEvent(QShowEvent* /*event*/) override { tester_.setWatching(true); }
  void hideEvent(QHideEvent* /*event*/) override { tester_.setWatching(false); }

 private:
  struct PlayTest {
    int number = 0;
    std::shared_ptr<const gameplay::Recording> recording;
  };
  /// A kept walk's id, or a play-test's number.
  using Choice = std::variant<std::monostate, Id, int>;

  void addCommands();
  void take(const std::shared_ptr<const gameplay::Recording>& recording);
  void relist();
  void choose(const Choice& choice);
  void showChosenTrail(bool keepsMoment);
  void pick(QTreeWidgetItem* row);
  const PlayTest* chosenPlayTest() const;
  void keep();
  void testAll();
  void removeChosen();
  void renderChosen();

  Document& document_;
  ViewState& viewState_;
  PlayController& playController_;
  StatusMessages& status_;
  CommandRegistry& commands_;
  WalkTester tester_;
  ReportList<QTreeWidget>* list_;
  QProgressBar* progress_;
  WalkTimeline* scrubber_;
  std::vector<PlayTest> playTests_;  // the latest first
  int playTestCount_ = 0;
  std::vector<Choice> rows_;
  Choice chosen_;
};

}  // namespace limen::ui
