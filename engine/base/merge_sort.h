#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace truestack {

// std::stable_sort adds 8 KB to the WebAssembly module for each comparison that it is used with, and this a
// tenth of that. Being stable, it also gives the same order with every standard library.
template <typename Iterator, typename Less>
void merge_sort(Iterator first, Iterator last, const Less& less) {
  const auto size = last - first;
  std::vector<std::iter_value_t<Iterator>> left;
  for (decltype(last - first) run = 1; run < size; run *= 2) {
    for (decltype(run) start = 0; start + run < size; start += 2 * run) {
      Iterator out = first + start;
      Iterator right = out + run;
      const Iterator end = first + std::min(start + 2 * run, size);
      if (!less(*right, *(right - 1))) continue;
      left.clear();
      for (Iterator item = out; item != right; ++item) left.push_back(std::move(*item));
      for (auto next = left.begin(); next != left.end(); ++out) {
        *out = std::move(right != end && less(*right, *next) ? *right++ : *next++);
      }
    }
  }
}

}  // namespace truestack
