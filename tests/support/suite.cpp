#include "tests/support/suite.h"

#include <iostream>
#include <map>

#include "editor/io/file_io.h"

namespace limen::test {
namespace {

auto& suites() {
  static std::map<std::string, std::function<std::unique_ptr<QObject>()>> all;
  return all;
}

}  // namespace

bool addSuite(const char* file, std::function<std::unique_ptr<QObject>()> make) {
  const std::string path(file);
  const std::size_t start = path.rfind("tests/") + 6;
  const std::string name = path.substr(start, path.rfind("_test") - start);
  return suites().emplace(name, std::move(make)).second;
}

int runSuites(int argc, char** argv) {
  if (!qEnvironmentVariableIsSet("RC_PARAMS")) qputenv("RC_PARAMS", "seed=1");
  // The watchdog of Qt 6.4 can miss the end of a test function, and then times several as one. CTest has its own limit.
  if (!qEnvironmentVariableIsSet("QTEST_FUNCTION_TIMEOUT")) qputenv("QTEST_FUNCTION_TIMEOUT", "3600000");
  const std::string filter = argc > 1 ? argv[1] : "";
  QStringList arguments{argv[0]};
  for (int index = 2; index < argc; ++index) arguments << argv[index];

  int ran = 0;
  int failed = 0;
  for (const auto& [name, make] : suites()) {
    if (!filter.empty() && name != filter && !name.starts_with(filter + "/")) continue;
    failed += QTest::qExec(make().get(), arguments);
    ++ran;
  }
  if (ran == 0) std::cerr << "no test is called " << filter << '\n';
  return ran == 0 || failed > 0 ? 1 : 0;
}

std::filesystem::path sourcePath(const std::string& relative) {
  return std::filesystem::path(LIMEN_SOURCE_DIR) / relative;
}

std::string sourceText(const std::string& relative) { return readFile(sourcePath(relative)).value(); }

QByteArray toText(double value) { return QByteArray::number(value, 'g', 9); }
QByteArray toText(const glm::dvec2& value) { return "[" + toText(value.x) + ", " + toText(value.y) + "]"; }
QByteArray toText(const glm::dvec3& value) {
  return "[" + toText(value.x) + ", " + toText(value.y) + ", " + toText(value.z) + "]";
}

}  // namespace limen::test
