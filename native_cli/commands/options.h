#pragma once

#include <optional>
#include <string>
#include <vector>

// The commands that read profiles, and their options. Each prints its result, or throws an Error.
namespace truestack {

struct ReadOptions {
  std::vector<std::string> files;
  std::string metric;
  std::vector<std::string> threads;
  std::optional<double> from, to;
  bool only_mine = false;
  std::string focus;
  std::vector<std::string> hidden;
  bool collapse_recursion = false;
  bool hide_estimates = false;
};

struct ReportOptions : ReadOptions {
  bool json = false;
  std::optional<unsigned> limit;
  std::string sort = "self";
  std::string search;
  bool regex = false;
  std::string function;
  std::string line;
  std::string file;
  bool callers = false;
  bool lines = false;
  double min_percent = 1;
  std::string before;
  bool shares = false;
};

struct ConvertOptions : ReadOptions {
  std::string output;
  bool lines = false;
  bool thread_frames = false;
  std::string title;
};

void run_top(const ReportOptions& options);
void run_diff(const ReportOptions& options);
void run_tree(const ReportOptions& options);
void run_stacks(const ReportOptions& options);
void run_lines(const ReportOptions& options);
void run_info(const ReportOptions& options);
void run_convert(const ConvertOptions& options);
void run_view(const ConvertOptions& options);

}  // namespace truestack
