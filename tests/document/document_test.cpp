#include "editor/document/document.h"

#include <QSignalSpy>
#include <QTemporaryDir>

#include "editor/edits/transform/transform.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class DocumentTest : public QObject {
  Q_OBJECT

  static Edit moveChestEdit(double x) {
    return [x](Draft& draft) -> Result<> {
      transform(draft.level, {Kind::object, "chest"}, translation({x, 0, 0}));
      return {};
    };
  }

  std::unique_ptr<Document> document_;
  double chestX() const { return document_->level().objects.find("chest")->position.x; }

 private slots:
  void init() {
    document_ = std::make_unique<Document>();
    document_->file().replace(readLevel(kShedLevel, "shed")->level);
  }

  void theChangedSignalListsOnlyWhatChanged() {
    Changes received;
    connect(document_.get(), &Document::changed, this, [&](const Changes& changes) { received = changes; });
    QVERIFY(document_->history().apply("Move", moveChestEdit(1)));
    QVERIFY((received == Changes{{Kind::object, "chest"}}));
  }

  void anEditThatChangesNothingLeavesNoStep() {
    QVERIFY(document_->history().apply("Move", moveChestEdit(0)));
    QVERIFY(!document_->file().isModified());
  }

  void anEditThatCannotBeSavedIsRefused() {
    const QSignalSpy refusals(document_.get(), &Document::editAborted);
    QVERIFY(!document_->history().apply("Move", moveChestEdit(1e9)));
    QCOMPARE(chestX(), 2);
    QVERIFY(refusals.at(0).at(0).toString().contains("chest"));
  }

  void aPreviewBecomesOneStepOrNone() {
    const auto previewTwice = [&] {
      for (int step = 0; step < 2; ++step) {
        Draft draft = document_->draft();
        QVERIFY(moveChestEdit(1)(draft));
        QVERIFY(document_->preview().show(draft));
      }
    };
    previewTwice();
    document_->preview().cancel();
    QCOMPARE(chestX(), 2);
    previewTwice();
    document_->preview().commit("Move");
    QCOMPARE(chestX(), 4);
    document_->history().undo();
    QCOMPARE(chestX(), 2);
    QVERIFY(!document_->history().canUndo());
  }

  void anEditThatComesDuringASaveIsSavedToo() {
    const QTemporaryDir folder;
    const QString path = folder.filePath("level.yaml");
    const SerializedLevel output = serialize(document_->level(), document_->file().pathOrigin(), path);
    QVERIFY(document_->history().apply("Move", moveChestEdit(1)));
    QVERIFY(document_->file().save(output));
    QCOMPARE(chestX(), 3);
    QCOMPARE(readContents(path).parsed->level.objects.find("chest")->position.x, 3);
  }

  void aFailedSaveKeepsTheLevelUnsaved() {
    const QTemporaryDir folder;
    QVERIFY(document_->history().apply("Move", moveChestEdit(1)));
    QVERIFY(!document_->file().save(folder.filePath("missing/level.yaml")));
    QVERIFY(document_->file().isModified());
    QVERIFY(document_->file().path().isEmpty());
    QVERIFY(document_->file().save(folder.filePath("level.yaml")));
    QVERIFY(!document_->file().isModified());
  }
};

LIMEN_TEST(DocumentTest)

}  // namespace limen::test

#include "document_test.moc"
