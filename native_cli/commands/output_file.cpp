#include "commands/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/error.h"
#include "base/text.h"

namespace truestack {

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(path_) {
  struct stat earlier {};
  const bool exists = stat(path_.c_str(), &earlier) == 0;
  if (exists && !S_ISREG(earlier.st_mode)) {
    file_ = File(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file_) fail();
    return;
  }
  if (exists && access(path_.c_str(), W_OK) != 0) fail();
  if (exists) target_ = std::filesystem::canonical(path_);
  std::string name = std::filesystem::path(target_).replace_filename(".profcli-XXXXXX");
  file_ = File(mkostemp(name.data(), O_CLOEXEC));
  if (!file_) fail();
  temporary_ = name;
  const mode_t mask = umask(0);
  umask(mask);
  fchmod(file_.descriptor(), exists ? earlier.st_mode & 0777 : 0666 & ~mask);
}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::fail() const {
  const char* fix = errno == ENOSPC || errno == EDQUOT ? "Free some space, or write somewhere else."
                    : errno == ENOENT                  ? "Create its folder first."
                                                       : "Choose another path.";
  throw Error(concat("Cannot write '", path_, "': ", std::strerror(errno), ". ", fix));
}

void OutputFile::write(std::string_view bytes) {
  if (!file_.write_all(bytes)) fail();
}

void OutputFile::commit() {
  if (temporary_.empty()) return;
  if (fsync(file_.descriptor()) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

}  // namespace truestack
