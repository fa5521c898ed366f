#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace truestack {

static_assert(std::endian::native == std::endian::little);

// The scanning functions below may read this far past the end of their range.
constexpr size_t kScanPadding = 32;

template <typename T>
inline T load_bytes(const char* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

// One bit for each of 16 bytes, set where it equals `byte`, or the byte at the same place in `other`.
#if defined(__wasm_simd128__)
inline uint32_t equal_mask(const char* at, char byte) {
  return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), wasm_i8x16_splat(byte)));
}
inline uint32_t equal_mask(const char* at, const char* other) {
  return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), wasm_v128_load(other)));
}
#elif defined(__SSE2__)
inline uint32_t equal_mask(const char* at, char byte) {
  return _mm_movemask_epi8(_mm_cmpeq_epi8(load_bytes<__m128i>(at), _mm_set1_epi8(byte)));
}
inline uint32_t equal_mask(const char* at, const char* other) {
  return _mm_movemask_epi8(_mm_cmpeq_epi8(load_bytes<__m128i>(at), load_bytes<__m128i>(other)));
}
#else
inline uint32_t equal_mask(const char* at, char byte) {
  uint32_t mask = 0;
  for (int i = 0; i < 16; ++i) mask |= static_cast<uint32_t>(at[i] == byte) << i;
  return mask;
}
inline uint32_t equal_mask(const char* at, const char* other) {
  uint32_t mask = 0;
  for (int i = 0; i < 16; ++i) mask |= static_cast<uint32_t>(at[i] == other[i]) << i;
  return mask;
}
#endif

// The first of these bytes in [from, end), or `end`.
template <typename... Bytes>
inline const char* find_byte(const char* from, const char* end, Bytes... bytes) {
  for (; from < end; from += 16) {
    if (const uint32_t mask = (equal_mask(from, bytes) | ...)) {
      const char* found = from + std::countr_zero(mask);
      return found < end ? found : end;
    }
  }
  return end;
}

inline size_t common_prefix(const char* a, const char* b, size_t length) {
  for (size_t at = 0; at < length; at += 16) {
    if (const uint32_t different = equal_mask(a + at, b + at) ^ 0xffffU) {
      const size_t shared = at + std::countr_zero(different);
      return shared < length ? shared : length;
    }
  }
  return length;
}

// memcmp, but inline and a word at a time: in WebAssembly the C library's takes a call and a loop over bytes.
inline bool same_bytes(const char* a, const char* b, size_t length) {
  if (length < 8) return std::memcmp(a, b, length) == 0;
  uint64_t different = load_bytes<uint64_t>(a + length - 8) ^ load_bytes<uint64_t>(b + length - 8);
  for (size_t at = 0; at + 8 < length; at += 8)
    different |= load_bytes<uint64_t>(a + at) ^ load_bytes<uint64_t>(b + at);
  return different == 0;
}

inline bool is_digit(char byte) { return static_cast<unsigned char>(byte - '0') < 10; }

// Reads up to eight digits without a branch on their number, and returns how many there were.
inline int parse_eight_digits(const char* at, uint32_t& value) {
  uint64_t digits = load_bytes<uint64_t>(at) ^ 0x3030303030303030U;
  const uint64_t others = ((digits + 0x7676767676767676U) | digits) & 0x8080808080808080U;
  const int count = std::countr_zero(others) / 8;
  digits <<= (64 - 8 * count) & 63;
  digits = (digits * 2561 >> 8) & 0x00ff00ff00ff00ffU;
  digits = (digits * 6553601 >> 16) & 0x0000ffff0000ffffU;
  value = static_cast<uint32_t>(digits * 42949672960001U >> 32);
  return count;
}

}  // namespace truestack
