#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace truestack {

enum class Metric : uint8_t { kWall, kCpu, kMemory, kGpu };
constexpr std::array kMetrics{Metric::kWall, Metric::kCpu, Metric::kMemory, Metric::kGpu};

// Time is held in nanoseconds, so that sums of whole clock ticks stay exact in a double.
enum class Unit : uint8_t { kNanoseconds, kBytes, kSamples };

template <typename T>
struct PerMetric {
  std::array<T, kMetrics.size()> values{};
  T& operator[](Metric metric) { return values[static_cast<size_t>(metric)]; }
  const T& operator[](Metric metric) const { return values[static_cast<size_t>(metric)]; }
  bool operator==(const PerMetric&) const = default;
};
using Weights = PerMetric<double>;

constexpr std::string_view metric_name(Metric metric) {
  constexpr PerMetric<std::string_view> kNames{{"wall", "cpu", "memory", "gpu"}};
  return kNames.values[static_cast<size_t>(metric)];
}

// The unit that replies use, and the factor that takes a weight there.
constexpr std::string_view reported_unit(Unit unit) {
  return unit == Unit::kNanoseconds ? "seconds" : unit == Unit::kBytes ? "bytes" : "samples";
}
constexpr double weight_per_reported_unit(Unit unit) { return unit == Unit::kNanoseconds ? 1e9 : 1; }

}  // namespace truestack
