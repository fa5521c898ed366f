#include "model/weight_text.h"

#include <cmath>

#include "base/text.h"

namespace truestack {

std::string weight_text(double weight, Unit unit) {
  if (weight == 0) return "0";
  if (weight < 0) return "-" + weight_text(-weight, unit);
  if (unit == Unit::kSamples) {
    return weight == std::floor(weight) && weight < 1e18 ? with_commas(static_cast<uint64_t>(weight))
                                                         : with_decimals(weight, 2);
  }
  const bool bytes = unit == Unit::kBytes;
  const std::array<const char*, 4> names =
      bytes ? std::array{"B", "KiB", "MiB", "GiB"} : std::array{"ns", "µs", "ms", "s"};
  size_t step = 0;
  for (; weight >= 999.5 && step + 1 < names.size(); ++step) weight /= bytes ? 1024 : 1000;
  const int decimals = step == 0 ? 0 : bytes ? 1 : weight < 9.995 ? 2 : weight < 99.95 ? 1 : 0;
  return concat(with_decimals(weight, decimals), ' ', names[step]);
}

std::string percent_text(double part, double whole) {
  const double percent = whole > 0 ? 100 * part / whole : 0;
  return percent > 0 && percent < 0.05 ? "<0.1%" : with_decimals(percent, 1) + '%';
}

}  // namespace truestack
