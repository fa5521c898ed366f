#include "sampler/sources.h"

#include <sys/stat.h>
#include <unistd.h>

#include "os/proc.h"

namespace truestack {
namespace {

constexpr size_t kLargestSource = 2 << 20;
constexpr size_t kSourceBudget = 64 << 20;
constexpr size_t kMostSources = 5000;

// The target chooses the name, and must not get us to copy a file that is closed to it.
bool target_could_read(pid_t pid, const struct stat& file) {
  struct stat process {};
  if (stat(proc_path(pid, "").c_str(), &process) != 0) return false;
  return process.st_uid == geteuid() || process.st_uid == 0 || process.st_uid == file.st_uid ||
         (file.st_mode & S_IROTH) != 0 || (process.st_gid == file.st_gid && (file.st_mode & S_IRGRP) != 0);
}

// Templates and configuration files also lend their names to code, and may hold secrets.
bool is_python_source(pid_t pid, const std::string& file, std::string_view text) {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  if (file.ends_with(".py") || file.ends_with(".pyw")) return true;
  if (first_line.starts_with("#!") && first_line.find("python") != std::string_view::npos) return true;
  return read_proc_file(pid, "cmdline").find(file.substr(file.rfind('/') + 1) + '\0') != std::string::npos;
}

}  // namespace

bool is_programs_own_file(std::string_view file) {
  for (const char* part : {"/site-packages/", "/dist-packages/", "/lib/python3", "/lib64/python3"}) {
    if (file.find(part) != std::string_view::npos) return false;
  }
  return !file.empty() && !file.starts_with('<');
}

std::optional<std::string> SourceCollector::fetch(pid_t pid, const std::string& file) {
  if (!is_programs_own_file(file) || stored_.contains(file)) return std::nullopt;
  const std::string path = proc_path(pid, file.starts_with('/') ? "root" : "cwd/") + file;
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const File source = File::open_to_read(path);
  if (fstat(source.descriptor(), &status) != 0 || !target_could_read(pid, status)) return std::nullopt;

  const auto size = static_cast<size_t>(status.st_size);
  if (size > kLargestSource || bytes_stored_ + size > kSourceBudget || stored_.size() == kMostSources) {
    ran_out_of_room_ = true;
    return std::nullopt;
  }
  stored_.insert(file);
  std::optional<std::string> text = source.read_all(size);
  if (!text || !is_python_source(pid, file, *text)) return std::nullopt;
  bytes_stored_ += size;
  return text;
}

}  // namespace truestack
