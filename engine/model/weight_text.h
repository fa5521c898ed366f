#pragma once

#include <string>

#include "model/metric.h"

namespace truestack {

// A weight for people to read: "1.24 s", "310 ms", "137.5 MiB", "1,200".
std::string weight_text(double weight, Unit unit);
// "12.3%", and never "0.0%" for a part that is not nothing.
std::string percent_text(double part, double whole);

}  // namespace truestack
