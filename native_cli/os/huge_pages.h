#pragma once

namespace truestack {

// Asks the kernel to back the next few tens of megabytes of heap with huge pages. Reading a large profile
// looks all over its tables, and with small pages most of those looks miss the TLB.
void prefer_huge_pages();

}  // namespace truestack
