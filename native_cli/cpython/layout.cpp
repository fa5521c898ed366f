#include "cpython/layout.h"

#include <array>

#include "base/error.h"

namespace truestack {
namespace {

constexpr Offsets kKnownOffsets[] = {
#include "cpython/known_offsets.inc"
};

constexpr int kFirstMinorToPublish = 13;

Layout with_behaviours(const Offsets& offsets) {
  const int minor = offsets.minor_version;
  Layout layout{offsets};
  layout.line_format = minor < 10    ? LineTableFormat::kSteps
                       : minor == 10 ? LineTableFormat::kRanges
                                     : LineTableFormat::kLocations;
  layout.bytes_per_instruction_index = minor == 10 ? 2 : 1;
  if (minor >= 14) layout.code_pointer_mask = ~Address{3};
  if (minor >= 12) layout.first_internal_owner = 3;
  layout.code_has_serial_number = minor >= 12;
  layout.dict_keys_have_kinds = minor >= 11;
  layout.dict_values_start = minor >= 13 ? 8 : 0;
  layout.attributes = minor < 11    ? AttributeStorage::kDict
                      : minor == 11 ? AttributeStorage::kDictAndValues
                      : minor == 12 ? AttributeStorage::kDictOrValues
                                    : AttributeStorage::kDictOrInline;
  layout.managed_dict_offset = offsets.free_threaded ? -8 : -24;
  layout.int_length_is_tagged = minor >= 12;
  layout.string_kind_shift = offsets.free_threaded && minor >= 14 ? 8 : 2;
  layout.has_parking_lot = minor >= 13;
  return layout;
}

void apply_published_offsets(Snapshot& memory, Address runtime, Layout& layout) {
  constexpr uint64_t kLargestStruct = 16 << 20;
  // clang-format off
  for (Offset* field : std::initializer_list<Offset*>{
           &layout.runtime_interpreters, &layout.runtime_finalizing, &layout.interpreter_next,
           &layout.interpreter_threads, &layout.interpreter_modules, &layout.interpreter_gil,
           &layout.thread_next, &layout.thread_pthread, &layout.thread_native_id, &layout.thread_frame,
           &layout.frame_previous, &layout.frame_code, &layout.frame_instruction, &layout.frame_owner,
           &layout.frame_bytecode_copy, &layout.frame_locals, &layout.code_first_constant_field,
           &layout.code_first_line, &layout.code_file, &layout.code_name, &layout.code_lines,
           &layout.code_bytecode_copies, &layout.code_bytecode, &layout.object_type, &layout.type_name,
           &layout.type_flags, &layout.object_length, &layout.bytes_data, &layout.int_digits,
           &layout.string_length, &layout.string_state, &layout.string_ascii_data, &layout.dict_keys,
           &layout.dict_values}) {
    // clang-format on
    if (field->published_at == 0) continue;
    const auto offset = memory.get<uint64_t>(runtime + field->published_at);
    const auto size = memory.get<uint64_t>(runtime + field->size_published_at);
    if (size > kLargestStruct || offset >= size) {
      throw Error("its _Py_DebugOffsets are not believable. Use an unmodified build of CPython.");
    }
    field->at = static_cast<int32_t>(offset);
  }
}

}  // namespace

std::string PythonVersion::text() const {
  std::string text = std::to_string(hex >> 24) + "." + std::to_string(minor_version());
  if ((hex & 0xFFFF) != 0) text += "." + std::to_string(hex >> 8 & 0xFF);
  return text;
}

void refuse_python(const std::string& which) {
  throw Error(which + " is not supported. Use CPython 3.8 to 3.15, or free-threaded 3.14.");
}

Layout known_layout(PythonVersion version, bool free_threaded) {
  // Structs still change shape between alphas and betas.
  const uint32_t level = version.hex >> 4 & 0xF;
  if (level == 0xA || level == 0xB) refuse_python("an alpha or beta of Python " + version.text());
  for (const Offsets& offsets : kKnownOffsets) {
    if (version.hex >> 24 == 3 && offsets.minor_version == version.minor_version() &&
        offsets.free_threaded == free_threaded) {
      return with_behaviours(offsets);
    }
  }
  refuse_python((free_threaded ? "free-threaded Python " : "Python ") + version.text());
}

PythonVersion read_published_version(Snapshot& memory, Address runtime) {
  const auto cookie = memory.get<std::array<char, 8>>(runtime);
  if (std::string_view(cookie.data(), cookie.size()) != "xdebugpy") return {};
  return {memory.get<uint32_t>(runtime + 8)};
}

Layout read_layout(Snapshot& memory, Address runtime, PythonVersion version) {
  if (version.minor_version() < kFirstMinorToPublish) return known_layout(version, false);
  Layout layout = known_layout(version, memory.get<uint64_t>(runtime + 16) == 1);
  if (read_published_version(memory, runtime).hex != version.hex) {
    throw Error("it does not publish _Py_DebugOffsets for its version. Use an unmodified build of CPython.");
  }
  apply_published_offsets(memory, runtime, layout);
  return layout;
}

}  // namespace truestack
