// Benchmark helpers. Benchmarks print ratios measured within one run, which are comparable between machines.
#pragma once

#include <functional>
#include <string>

namespace limen::bench {

bool addBenchmark(const std::string& name, void (*run)());

/// The median time of `work`, in seconds.
double medianSeconds(int repeats, const std::function<void()>& work);

/// The median ratio of `work`'s time to `baseline`'s. They run alternately, so that changes in load cancel out.
double medianRatio(int repeats, const std::function<void()>& work, const std::function<void()>& baseline);

/// Prints one row, with the target as `note` if there is one.
void report(const std::string& label, double value, const std::string& note = {});

}  // namespace limen::bench

#define LIMEN_BENCHMARK(function) \
  [[maybe_unused]] const bool added##function = ::limen::bench::addBenchmark(#function, function);
