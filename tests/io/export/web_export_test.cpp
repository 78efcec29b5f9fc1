// The files of the web export. tests/runtimes/ plays them.
#include <zip.h>

#include <QImage>
#include <QRandomGenerator>

#include "tests/support/export_folder.h"
#include "tests/support/suite.h"

namespace limen::test {

class WebExportTest : public QObject {
  Q_OBJECT

 private slots:
  void theHutIsUnderFourMegabytes() {
    const ExportFolder folder;
    folder.exportTo(loadTestLevel("hut.yaml"), "hut.html");
    QVERIFY(folder.read("hut.html").size() < 4000000);
  }

  void noFeatureIsReportedAsLost() {
    const ExportFolder folder;
    for (const char* sample : {"altar.yaml", "behind-you.yaml", "gun-and-fling.yaml"})
      QVERIFY2(folder.tryExport(loadTestLevel(sample), "out.html") == ExportReport(), sample);
  }

  void namesAreEscaped() {
    const ExportFolder folder;
    folder.exportTo(loadTestLevel(hostileLevel()), "out.html");
    const QString page = QString::fromStdString(folder.read("out.html"));
    QCOMPARE(page.count("</script", Qt::CaseInsensitive), page.count("<script", Qt::CaseInsensitive));
    QVERIFY(page.contains("<title>&lt;/script&gt;&lt;b&gt;a&quot;b\\ @LEVEL@ ../x</title>"));
  }

  void aZipHoldsThePageAsIndexHtml() {
    const ExportFolder folder;
    for (const char* name : {"out.html", "out.ZIP"}) folder.exportTo(loadTestLevel("fling.yaml"), name);
    const std::unique_ptr<zip_t, void (*)(zip_t*)> zip(zip_open((folder / "out.ZIP").c_str(), ZIP_CHECKCONS, nullptr),
                                                       zip_discard);
    QCOMPARE(zip_get_num_entries(zip.get(), 0), 1);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(zip.get(), "index.html", 0), zip_fclose);
    QVERIFY(file);
    const std::string expected = folder.read("out.html");
    std::string page(expected.size() + 1, '\0');
    page.resize(zip_fread(file.get(), page.data(), page.size()));
    QVERIFY(page == expected);
  }

  void aPhotographStaysAJpeg() {
    const ExportFolder folder;
    QImage noise(64, 64, QImage::Format_RGB32);
    QRandomGenerator(1).fillRange(reinterpret_cast<quint32*>(noise.bits()), noise.sizeInBytes() / 4);
    const QImage photo = noise.scaled(1024, 1024, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    const auto pageSizeWith = [&](const std::string& name) {
      if (!name.empty()) photo.save((folder / name).c_str());
      const std::string texture = name.empty() ? "" : "texture: " + (folder / name).string();
      folder.exportTo(loadTestLevel("limen: 1\nspaces: {s: {}}\nmaterials: {m: {" + texture + "}}"), "out.html");
      return folder.read("out.html").size();
    };
    const std::size_t empty = pageSizeWith("");
    QVERIFY(pageSizeWith("photo.jpg") - empty < (pageSizeWith("photo.png") - empty) / 2);
  }
};

LIMEN_TEST(WebExportTest)

}  // namespace limen::test

#include "web_export_test.moc"
