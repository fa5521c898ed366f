#pragma once

#include <cstdint>
#include <string>

#include "cpython/line_table.h"
#include "os/snapshot.h"

namespace truestack {

// Where a field lies in its struct.
struct Offset {
  int32_t at = -1;  // -1: this version has no such field
  // From 3.13: the places in _Py_DebugOffsets that give this offset, and the size of its struct.
  int32_t published_at = 0;
  int32_t size_published_at = 0;

  explicit operator bool() const { return at >= 0; }
};

template <typename T>
struct Field : Offset {
  T of(Snapshot& memory, Address object) const { return memory.get<T>(object + at); }
};
using Pointer = Field<Address>;

// What the headers of one version say, as tests/targets/layout_probe.c prints it.
struct Offsets {
  int minor_version = 0;
  bool free_threaded = false;

  Pointer runtime_interpreters, runtime_finalizing;
  Offset runtime_gil;  // until each interpreter had its own
  Pointer interpreter_next, interpreter_threads, interpreter_modules, interpreter_gil;
  int32_t gil_size = 0;
  Field<uint64_t> gil_switches;

  Pointer thread_next, thread_pthread;
  Field<uint64_t> thread_native_id;
  Pointer thread_frame;
  Pointer cframe_frame;  // where there is one, thread_frame leads to it

  Pointer frame_previous, frame_code;
  Field<int32_t> frame_instruction_index;
  Pointer frame_instruction;
  Field<uint8_t> frame_owner, frame_is_entry;
  Field<int32_t> frame_bytecode_copy;
  Offset frame_locals;

  Offset code_first_constant_field;
  Field<int32_t> code_first_line, code_local_count, code_stack_size;
  Pointer code_file, code_name, code_lines, code_bytecode_copies;
  Offset code_bytecode;

  int32_t object_size = 0;
  Pointer object_type, type_name, type_base, type_shared_keys;
  Field<int64_t> object_length, type_basic_size, type_dict_offset;
  Field<uint64_t> type_flags;
  Offset bytes_data, int_digits;
  Field<int64_t> string_length;
  Field<uint32_t> string_state;
  Offset string_ascii_data, string_wide_data;
  Field<int64_t> dict_used;
  Pointer dict_keys, dict_values;
};

// Where an instance of a Python class keeps its attributes.
enum class AttributeStorage : uint8_t {
  kDict,           // in a dict that its type locates
  kDictAndValues,  // behind one of two pointers before the object
  kDictOrValues,   // behind one tagged pointer before the object
  kDictOrInline,   // in a dict before the object, or in values after it
};

// All that differs between interpreters. Other code tests these, never a version number.
struct Layout : Offsets {
  LineTableFormat line_format = LineTableFormat::kLocations;
  int32_t bytes_per_instruction_index = 1;
  Address code_pointer_mask = ~Address{0};
  uint8_t first_internal_owner = UINT8_MAX;  // frames from this owner up only mark an entry from C
  bool code_has_serial_number = false;
  bool dict_keys_have_kinds = false;
  int32_t dict_values_start = 0;
  AttributeStorage attributes = AttributeStorage::kDict;
  int32_t managed_dict_offset = 0;
  bool int_length_is_tagged = false;
  int32_t string_kind_shift = 2;
  bool has_parking_lot = false;
};

// A version in the form of PY_VERSION_HEX. Before 3.11 only its first two parts can be known.
struct PythonVersion {
  uint32_t hex = 0;
  int minor_version() const { return static_cast<int>(hex >> 16 & 0xFF); }
  std::string text() const;
};

// The layout from the version's headers. Throws for a version that we do not know.
Layout known_layout(PythonVersion version, bool free_threaded);

// The same, corrected by what the runtime publishes about itself, where it does. Throws if that is not
// believable.
Layout read_layout(Snapshot& memory, Address runtime, PythonVersion version);

// From _Py_DebugOffsets; 0 if the runtime does not start with them.
PythonVersion read_published_version(Snapshot& memory, Address runtime);

[[noreturn]] void refuse_python(const std::string& which);

}  // namespace truestack
