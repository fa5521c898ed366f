#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "cpython/stack_walker.h"
#include "formats/profrec_encoder.h"
#include "os/clock.h"
#include "sampler/sources.h"
#include "sampler/wait_reason.h"

namespace truestack {

// One thread's part of a recording. A run of samples with the same stack is held here and written as one.
struct Track {
  struct Step {
    FunctionId function;
    int32_t line;
    StackId stack;
  };

  ThreadId thread;
  std::vector<Step> path;  // of the last stack, outermost first
  StackId stack;           // none while there is nothing to record
  Nanoseconds start = 0;
  Nanoseconds end = 0;
  Nanoseconds cpu = 0;
  Nanoseconds cpu_rounding = 0;  // owed to later samples
  int64_t memory = 0;
};

// Turns stacks into the records of a .profrec file. Its caches are bounded: when one is dropped, things are
// defined again.
class Recorder {
 public:
  explicit Recorder(bool store_sources);

  ProfrecEncoder& encoder() { return encoder_; }
  const SourceCollector& sources() const { return sources_; }

  // `frames` are innermost first. `pid` is where to look for their source.
  StackId define(Track& track, pid_t pid, std::span<const PythonFrame> frames, bool truncated);
  StackId define_wait(StackId stack, WaitReason reason);

  // The thread had this stack from the end of its last sample until `now`.
  void add(Track& track, StackId stack, Nanoseconds now);
  void flush(Track& track);

 private:
  // Maps a pair of ids to a third, in one flat array.
  class PairCache {
   public:
    template <typename Define>
    uint32_t find_or(uint32_t first, uint32_t second, Define define);

   private:
    struct Slot {
      uint32_t first = 0, second = 0, value = UINT32_MAX;
    };
    Slot& slot_for(uint32_t first, uint32_t second);
    void make_room();

    std::vector<Slot> slots_ = std::vector<Slot>(1024);
    size_t count_ = 0;
  };

  FunctionId function_named(const std::string& name, const std::string& file, int32_t first_line);
  FunctionId introduce(const Code& code, pid_t pid);
  StackId extend(StackId parent, FunctionId function, int32_t line);

  ProfrecEncoder encoder_;
  bool store_sources_;
  SourceCollector sources_;
  std::unordered_map<std::string, FunctionId> functions_;
  size_t function_bytes_ = 0;
  PairCache frames_;
  PairCache stacks_;
};

}  // namespace truestack
