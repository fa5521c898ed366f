#include "os/huge_pages.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>

namespace truestack {

void prefer_huge_pages() {
#ifdef __GLIBC__
  constexpr int kHugePage = 2 << 20;
  constexpr int kLargestThreshold = 32 << 20;
  constexpr int kBytes = kLargestThreshold - 2 * kHugePage;
  // With these, the block comes from the heap and stays there when freed, advice and all.
  mallopt(M_MMAP_THRESHOLD, kLargestThreshold);
  mallopt(M_TRIM_THRESHOLD, 2 * kLargestThreshold);
  void* block = std::aligned_alloc(kHugePage, kBytes);
  if (block != nullptr) madvise(block, kBytes, MADV_HUGEPAGE);
  std::free(block);
#endif
}

}  // namespace truestack
