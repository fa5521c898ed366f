#include "sampler/recording_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/error.h"

namespace truestack {
namespace {

[[noreturn]] void refuse_output(const std::string& path, int cause) {
  throw Error("Cannot write '" + path + "': " + std::strerror(cause) + ". Choose another place with -o.");
}

// Replacing a symbolic link would leave what it points to as it was.
std::string through_links(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_symlink(path, error)) return path;
  const std::filesystem::path target = std::filesystem::canonical(path, error);
  return error ? path : target.string();
}

}  // namespace

void check_writable(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT) refuse_output(path, errno);
  } else if (S_ISDIR(status.st_mode)) {
    refuse_output(path, EISDIR);
  } else if (access(path.c_str(), W_OK) != 0) {
    refuse_output(path, errno);
  } else if (!S_ISREG(status.st_mode)) {
    return;
  }
  const std::string trial = side_file_path(through_links(path), ".tmp");
  const File file(open(trial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!file) refuse_output(path, errno);
  unlink(trial.c_str());
  if (!file.write_all("?")) refuse_output(path, errno);  // the disk is full already
}

std::string side_file_path(const std::string& path, std::string_view ending) {
  // Ids repeat in containers, and what a killed run left must not be overwritten.
  for (int number = getpid();; ++number) {
    std::string candidate = path + "." + std::to_string(number) + std::string(ending);
    struct stat status {};
    if (lstat(candidate.c_str(), &status) != 0) return candidate;
  }
}

RecordingFile::RecordingFile(const std::string& path) : path_(through_links(path)) {
  check_writable(path);
  struct stat status {};
  has_name_ = stat(path_.c_str(), &status) == 0 && !S_ISREG(status.st_mode);  // a pipe or a device
  if (!has_name_) draft_path_ = side_file_path(path_, ".profrec");
  file_ = File(has_name_ ? open(path_.c_str(), O_WRONLY | O_CLOEXEC)
                         : open(draft_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file_) refuse_output(path, errno);
}

RecordingFile::~RecordingFile() {
  if (!has_name_) unlink(draft_path_.c_str());
  put_earlier_file_back();
}

void RecordingFile::append(std::string_view bytes) {
  if (!file_.write_all(bytes)) fail_to_write(errno);
  if (!has_name_) take_name();
}

void RecordingFile::take_name() {
  const std::string aside = side_file_path(path_, ".earlier.profrec");
  if (link(path_.c_str(), aside.c_str()) == 0 || rename(path_.c_str(), aside.c_str()) == 0)
    earlier_path_ = aside;
  if (rename(draft_path_.c_str(), path_.c_str()) != 0) fail_to_write(errno);
  has_name_ = true;
}

void RecordingFile::finish() {
  // Network file systems report a full disk only now.
  if (close(dup(file_.descriptor())) != 0 && errno != EBADF) fail_to_write(errno);
  if (!earlier_path_.empty()) unlink(std::exchange(earlier_path_, "").c_str());
}

void RecordingFile::put_earlier_file_back() {
  if (earlier_path_.empty()) return;
  if (has_name_) rename(path_.c_str(), draft_path_.c_str());
  // Between two links to one file, rename does nothing.
  if (rename(earlier_path_.c_str(), path_.c_str()) == 0) unlink(earlier_path_.c_str());
  earlier_path_.clear();
}

void RecordingFile::fail_to_write(int cause) {
  std::string message = "Cannot write '" + path_ + "': " + std::strerror(cause) +
                        ". Free some space, or choose another place with -o";
  if (has_name_ && !draft_path_.empty()) {
    message += ". What was recorded so far is in '" + (earlier_path_.empty() ? path_ : draft_path_) + "'";
  }
  put_earlier_file_back();
  throw Error(message + ".");
}

}  // namespace truestack
