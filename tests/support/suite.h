// Lets many Qt Test classes share one executable, and gives them comparisons for geometry.
#pragma once

#include <rapidcheck.h>

#include <QTest>
#include <filesystem>
#include <functional>
#include <glm/glm.hpp>
#include <memory>
#include <string>

#include "tests/support/namespaces.h"

namespace limen::test {

bool addSuite(const char* file, std::function<std::unique_ptr<QObject>()> make);

/// `EXECUTABLE [FOLDER[/NAME] [Qt Test's arguments]]`. Returns the exit status.
int runSuites(int argc, char** argv);

/// A file of the checkout, such as "samples/hut.yaml".
std::filesystem::path sourcePath(const std::string& relative);
std::string sourceText(const std::string& relative);

QByteArray toText(double value);
QByteArray toText(const glm::dvec2& value);
QByteArray toText(const glm::dvec3& value);

}  // namespace limen::test

/// Registers a test class. It goes after the class, before the include of its .moc file.
#define LIMEN_TEST(Class)                    \
  [[maybe_unused]] const bool added##Class = \
      ::limen::test::addSuite(__FILE__, [] { return std::make_unique<Class>(); });

/// For numbers and vectors: fails unless they lie within `distance` of each other.
#define COMPARE_NEAR(actual, expected, distance)                                                                   \
  do {                                                                                                             \
    const auto nearActual = (actual);                                                                              \
    const auto nearExpected = std::remove_const_t<decltype(nearActual)>(expected);                                 \
    QVERIFY2(glm::length(nearActual - nearExpected) <= (distance),                                                 \
             (#actual " is " + ::limen::test::toText(nearActual) + ", not " + ::limen::test::toText(nearExpected)) \
                 .constData());                                                                                    \
  } while (false)

/// Runs a RapidCheck property, from the fixed seed unless RC_PARAMS says otherwise.
#define VERIFY_PROPERTY(...) QVERIFY(rc::check(__VA_ARGS__))
