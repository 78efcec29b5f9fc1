// The web page's scripts mean what those of `limen play` do.
#include "editor/io/runtime/play_json.h"

#include <nlohmann/json.hpp>

#include "editor/io/yaml/script_reader.h"
#include "tests/support/suite.h"

namespace limen::test {

class PlayJsonTest : public QObject {
  Q_OBJECT

 private slots:
  void aStepIsAcceptedAndReadAsInAScriptFile() {
    // The reader's message for an unknown key lists the known ones.
    const std::string message = readScript("[{unheard_of: 1}]", "").error().at(0).cause;
    const QStringList keys =
        QString::fromStdString(message).section("which has ", 1).split(QRegularExpression(", | and "));
    QVERIFY(keys.contains("walk") && keys.contains("fire"));
    const auto values =
        nlohmann::json::parse("[true, 0.5, -1, 1e6, [0.5, -1], [0, 2], [1], \"blue\", \"orange\", \"red\"]");
    for (const QString& key : keys + QStringList{"jmup"}) {
      for (const nlohmann::json& value : values) {
        const nlohmann::json step{{key.toStdString(), value}};
        const auto expected = readScript('[' + step.dump() + ']', "");
        const Result<ScriptStep> actual = stepFromJson(step);
        QVERIFY2(actual.has_value() == expected.has_value(), step.dump().c_str());
        if (actual && expected)
          QCOMPARE(walkInputText({*actual, {.seconds = 1}}), walkInputText({expected->at(0), {.seconds = 1}}));
      }
    }
  }
};

LIMEN_TEST(PlayJsonTest)

}  // namespace limen::test

#include "play_json_test.moc"
