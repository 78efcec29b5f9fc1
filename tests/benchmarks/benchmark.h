// Benchmarks print ratios within one run, which mean the same on a slow machine as on a fast one.
#pragma once

#include <functional>
#include <string>

namespace limen::bench {

bool addBenchmark(const std::string& name, void (*run)());

/// The median time of `work`, in seconds.
double medianSeconds(int repeats, const std::function<void()>& work);

/// The time of one over that of the other. They take turns, and the median turn counts, so a machine's moods cancel.
double medianRatio(int repeats, const std::function<void()>& work, const std::function<void()>& yardstick);

/// Prints one row, with the figure's target where it has one.
void report(const std::string& measure, double figure, const std::string& remark = {});

}  // namespace limen::bench

#define LIMEN_BENCHMARK(function) \
  [[maybe_unused]] const bool added##function = ::limen::bench::addBenchmark(#function, function);
