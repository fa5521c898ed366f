#pragma once

#include <functional>

#include "analysis/path_tree.h"
#include "analysis/scope.h"
#include "analysis/subject.h"

namespace truestack {

// Whether a profile's call graph is part of the selection. It has no threads and no timeline.
bool selects_graph(const Profile& profile, const Selection& selection);

// What the baseline's weights are multiplied by: 1, or what makes the two totals equal.
double baseline_scale(const Subject& subject, const Selection& selection);

enum class GraphPart : uint8_t { kSolved, kLeftOut };
PathTree select_paths(const Subject& subject, const Selection& selection, GraphPart graph_part);

// Calls `visit(stack, weight)` for each selected sample that has a stack.
void visit_selected_samples(const Profile& profile, const Selection& selection,
                            const std::function<void(StackId, double)>& visit);

// The weight of a thread's samples that have a stack.
double thread_total(const Thread& thread, Metric metric);

}  // namespace truestack
