#include "tests/benchmarks/benchmark.h"

#include <QApplication>
#include <QStandardPaths>
#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <map>
#include <set>
#include <vector>

#include "editor/ui/viewport/viewport.h"

namespace limen::bench {
namespace {

auto& benchmarks() {
  static std::map<std::string, void (*)()> all;
  return all;
}

}  // namespace

bool addBenchmark(const std::string& name, void (*run)()) { return benchmarks().emplace(name, run).second; }

double medianSeconds(int repeats, const std::function<void()>& work) {
  std::vector<double> times;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

double medianRatio(int repeats, const std::function<void()>& work, const std::function<void()>& baseline) {
  std::vector<double> ratios(repeats);
  for (double& ratio : ratios) ratio = medianSeconds(1, work) / medianSeconds(1, baseline);
  std::ranges::sort(ratios);
  return ratios[ratios.size() / 2];
}

void report(const std::string& label, double value, const std::string& note) {
  std::cout << "  " << std::left << std::setw(72) << label << std::right << std::setw(9) << std::fixed
            << std::setprecision(2) << value << "  " << note << '\n'
            << std::flush;
}

}  // namespace limen::bench

int main(int argc, char** argv) {
  QStandardPaths::setTestModeEnabled(true);
  QCoreApplication::setOrganizationName("limen-benchmarks");
  limen::ui::Viewport::prepareApplication();
  const QApplication application(argc, argv);
  const std::set<std::string> selected(argv + 1, argv + argc);
  for (const std::string& name : selected) {
    if (limen::bench::benchmarks().contains(name)) continue;
    std::cerr << "no benchmark is called " << name << "; there are:";
    for (const auto& benchmark : limen::bench::benchmarks()) std::cerr << ' ' << benchmark.first;
    std::cerr << '\n';
    return 2;
  }
  for (const auto& [name, run] : limen::bench::benchmarks()) {
    if (!selected.empty() && !selected.contains(name)) continue;
    std::cout << name << '\n';
    run();
  }
}
