#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace truestack {

// An address in the target, never in this process.
using Address = uint64_t;

// The memory of a target: a live process, or made-up bytes in tests.
class Memory {
 public:
  struct Request {
    Address address;
    size_t size;
    void* destination;
  };

  virtual ~Memory() = default;
  // Copies in order, stops at the first request that cannot be met, and returns how many were.
  virtual size_t read_many(std::span<const Request> requests) = 0;

  bool read(Address address, void* destination, size_t size) {
    const Request request{address, size, destination};
    return read_many({&request, 1}) == 1;
  }
};

class ProcessMemory final : public Memory {
 public:
  explicit ProcessMemory(pid_t pid) : pid_(pid) {}
  size_t read_many(std::span<const Request> requests) override;
  // Whether the kernel refuses to let us read this process at all.
  bool is_forbidden();

 private:
  pid_t pid_;
};

}  // namespace truestack
