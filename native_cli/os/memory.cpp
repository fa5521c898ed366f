#include "os/memory.h"

#include <sys/uio.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace truestack {

size_t ProcessMemory::read_many(std::span<const Request> requests) {
  constexpr size_t kBatch = 128;
  std::array<iovec, kBatch> local;
  std::array<iovec, kBatch> remote;
  size_t done = 0;
  while (done < requests.size()) {
    const auto batch = requests.subspan(done, std::min(kBatch, requests.size() - done));
    for (size_t i = 0; i < batch.size(); ++i) {
      local[i] = {batch[i].destination, batch[i].size};
      remote[i] = {reinterpret_cast<void*>(batch[i].address), batch[i].size};
    }
    ssize_t copied = process_vm_readv(pid_, local.data(), batch.size(), remote.data(), batch.size(), 0);
    for (const Request& request : batch) {
      copied -= static_cast<ssize_t>(request.size);
      if (copied < 0) return done;
      ++done;
    }
  }
  return done;
}

bool ProcessMemory::is_forbidden() {
  // Permission is checked before the address is.
  char byte = 0;
  return !read(0, &byte, 1) && (errno == EPERM || errno == EACCES || errno == ENOSYS);
}

}  // namespace truestack
