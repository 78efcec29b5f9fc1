#include "editor/ui/dialogs/manual_window.h"

#include <QDesktopServices>
#include <QFile>
#include <QGridLayout>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace limen::ui {
namespace {

constexpr int kImageWidth = 680;

QString manualText(const QString& name) {
  QFile file(":/manual/" + name);
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// Scales images to kImageWidth with smooth filtering.
class ManualBrowser : public QTextBrowser {
  QVariant loadResource(int /*type*/, const QUrl& name) override {
    QImage image(":/manual/docs/" + name.path());
    if (image.isNull()) return {};
    image = image.scaledToWidth(qRound(kImageWidth * devicePixelRatioF()), Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatioF());
    return image;
  }
};

/// Adds spacing to Qt's cramped Markdown layout, and recolours links, whose default blue is unreadable on dark.
void applyManualStyle(QTextDocument& document, const QPalette& palette) {
  QTextCursor cursor(&document);
  cursor.beginEditBlock();
  for (QTextFrame* frame : document.rootFrame()->childFrames()) {
    auto* table = qobject_cast<QTextTable*>(frame);
    if (!table) continue;
    QTextTableFormat format = table->format();
    format.setCellPadding(4);
    format.setCellSpacing(0);
    format.setBorder(1);
    format.setBorderCollapse(true);
    format.setBorderBrush(palette.placeholderText());
    format.setBottomMargin(8);
    table->setFormat(format);
  }
  QList<QTextLayout::FormatRange> links;
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
      format.setTopMargin(16);
      format.setBottomMargin(6);
      QTextCursor(block).setBlockFormat(format);
    }
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
      if (range.format.isAnchor()) links.push_back({block.position() + range.start, range.length, range.format});
    }
  }
  for (QTextLayout::FormatRange& link : links) {
    link.format.setForeground(palette.link());
    cursor.setPosition(link.start);
    cursor.setPosition(link.start + link.length, QTextCursor::KeepAnchor);
    cursor.setCharFormat(link.format);
  }
  cursor.endEditBlock();
}

QTextBlock findHeading(const QTextDocument& document, const QString& anchor) {
  static const QRegularExpression punctuation("[^\\w -]");
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    if (block.blockFormat().headingLevel() == 0) continue;
    if (block.text().toLower().remove(punctuation).replace(' ', '-') == anchor) return block;
  }
  return {};
}

}  // namespace

ManualWindow::ManualWindow(QWidget* parent) : QWidget(parent, Qt::Window), browser_(new ManualBrowser) {
  setObjectName("manual");
  setWindowTitle(tr("Limen Manual"));
  search_->setPlaceholderText(tr("Search"));
  search_->setClearButtonEnabled(true);
  // The pages are the rows of the table in README.md.
  static const QRegularExpression row(R"(^\| \[(.+)\]\(docs/(.+)\) \| (.+) \|$)", QRegularExpression::MultilineOption);
  for (const QRegularExpressionMatch& page : row.globalMatch(manualText("README.md"))) {
    auto* item = new QListWidgetItem(page.captured(1), pages_);
    item->setData(Qt::UserRole, page.captured(2));
    item->setToolTip(page.captured(3).remove('`'));
  }
  pages_->setSpacing(2);
  for (QWidget* widget : std::initializer_list<QWidget*>{search_, pages_})
    widget->setFixedWidth(pages_->sizeHintForColumn(0) + 30);
  browser_->setOpenLinks(false);
  browser_->document()->setDocumentMargin(16);
  auto* layout = new QGridLayout(this);
  layout->addWidget(search_, 0, 0);
  layout->addWidget(pages_, 1, 0);
  layout->addWidget(browser_, 0, 1, 2, 1);
  resize(QSize(pages_->width() + kImageWidth + 100, 800).boundedTo(screen()->availableSize() - QSize(8, 60)));

  connect(pages_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
    if (item && item->data(Qt::UserRole) != page_) showPage(item->data(Qt::UserRole).toString());
  });
  connect(browser_, &QTextBrowser::anchorClicked, this, &ManualWindow::openLink);
  connect(search_, &QLineEdit::textChanged, this, &ManualWindow::search);
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    if (browser_->find(search_->text())) return;
    browser_->moveCursor(QTextCursor::Start);
    browser_->find(search_->text());
  });
  new QShortcut(QKeySequence::Find, this, [this] { search_->setFocus(Qt::ShortcutFocusReason); });
  new QShortcut(QKeySequence::Cancel, this, [this] { close(); });
  browser_->setFocus();
}

void ManualWindow::showPage(const QString& link) {
  if (const QString page = link.section('#', 0, 0); !page.isEmpty()) page_ = page;
  browser_->setMarkdown(manualText("docs/" + page_));
  applyManualStyle(*browser_->document(), palette());
  for (int row = 0; row < pages_->count(); ++row) {
    if (pages_->item(row)->data(Qt::UserRole) == page_) pages_->setCurrentRow(row);
  }
  show();
  if (const QTextBlock heading = findHeading(*browser_->document(), link.section('#', 1)); heading.isValid()) {
    browser_->setTextCursor(QTextCursor(heading));
    browser_->verticalScrollBar()->setValue(browser_->verticalScrollBar()->value() + browser_->cursorRect().top() - 8);
  } else {
    browser_->moveCursor(QTextCursor::Start);
    browser_->find(search_->text());
  }
}

void ManualWindow::openLink(const QUrl& link) {
  if (!link.isRelative()) {
    QDesktopServices::openUrl(link);
  } else if (link.path().isEmpty() || link.path().endsWith(".md")) {
    showPage(link.toString());
  }
}

void ManualWindow::search(const QString& query) {
  QListWidgetItem* first = nullptr;
  for (int row = 0; row < pages_->count(); ++row) {
    QListWidgetItem* page = pages_->item(row);
    const QString file = page->data(Qt::UserRole).toString();
    page->setHidden(!manualText("docs/" + file).simplified().contains(query, Qt::CaseInsensitive));
    if (!page->isHidden() && (!first || file == page_)) first = page;
  }
  if (first) {
    showPage(first->data(Qt::UserRole).toString());
  } else {
    browser_->setPlainText(tr("No page contains “%1”.").arg(query));
  }
}

}  // namespace limen::ui
