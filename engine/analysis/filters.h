#pragma once

#include "analysis/path_tree.h"
#include "analysis/scope.h"
#include "analysis/subject.h"

namespace truestack {

PathTree apply_filters(const PathTree& paths, const Filters& filters, const Subject& subject);

}  // namespace truestack
