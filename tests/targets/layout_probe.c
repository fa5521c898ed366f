// Prints one entry of native_cli/cpython/known_offsets.inc, for the Python whose headers it is built with.
#define Py_BUILD_CORE 1
#include <Python.h>
#include <frameobject.h>
#include <stddef.h>

#include "internal/pycore_pystate.h"
#if PY_MINOR_VERSION >= 9
#include "internal/pycore_interp.h"
#include "internal/pycore_runtime.h"
#endif
#if PY_MINOR_VERSION >= 14
#include "internal/pycore_interpframe_structs.h"
#elif PY_MINOR_VERSION >= 11
#include "internal/pycore_frame.h"
#endif

#define VALUE(name, value) printf(" ." #name " = %d,\n", (int)(value))
#define AT(name, offset) \
  printf(" ." #name " = {%s%d%s},\n", braces(#name, "{"), (int)(offset), braces(#name, "}"))
#define FIELD(name, type, member) AT(name, offsetof(type, member))
#if PY_MINOR_VERSION >= 13
#define PUBLISHED_AT(name, offset, group, entry)                                                    \
  printf(" ." #name " = {%s%d, %d, %d%s},\n", braces(#name, "{"), (int)(offset),                    \
         (int)offsetof(_Py_DebugOffsets, group.entry), (int)offsetof(_Py_DebugOffsets, group.size), \
         braces(#name, "}"))
#else
#define PUBLISHED_AT(name, offset, group, entry) AT(name, offset)
#endif
#define PUBLISHED(name, type, member, group, entry) PUBLISHED_AT(name, offsetof(type, member), group, entry)

// A Field needs one more pair of braces than a bare Offset does.
static const char* braces(const char* name, const char* brace) {
  static const char* const bare =
      "runtime_gil frame_locals code_first_constant_field code_bytecode bytes_data int_digits "
      "string_ascii_data string_wide_data";
  return strstr(bare, name) ? "" : brace;
}

static void print_interpreter(void) {
  PUBLISHED(runtime_interpreters, _PyRuntimeState, interpreters.head, runtime_state, interpreters_head);
#if PY_MINOR_VERSION < 9
  FIELD(runtime_finalizing, _PyRuntimeState, finalizing);
#else
  PUBLISHED(runtime_finalizing, _PyRuntimeState, _finalizing, runtime_state, finalizing);
#endif
#if PY_MINOR_VERSION < 12
  FIELD(runtime_gil, _PyRuntimeState, ceval.gil);
#endif
  PUBLISHED(interpreter_next, PyInterpreterState, next, interpreter_state, next);
#if PY_MINOR_VERSION < 11
  FIELD(interpreter_threads, PyInterpreterState, tstate_head);
#else
  PUBLISHED(interpreter_threads, PyInterpreterState, threads.head, interpreter_state, threads_head);
#endif
#if PY_MINOR_VERSION < 12
  FIELD(interpreter_modules, PyInterpreterState, modules);
#else
  PUBLISHED(interpreter_modules, PyInterpreterState, imports.modules, interpreter_state, imports_modules);
  PUBLISHED(interpreter_gil, PyInterpreterState, ceval.gil, interpreter_state, ceval_gil);
#endif
  VALUE(gil_size, sizeof(struct _gil_runtime_state));
  FIELD(gil_switches, struct _gil_runtime_state, switch_number);
}

static void print_thread(void) {
  PUBLISHED(thread_next, PyThreadState, next, thread_state, next);
  PUBLISHED(thread_pthread, PyThreadState, thread_id, thread_state, thread_id);
#if PY_MINOR_VERSION >= 11
  PUBLISHED(thread_native_id, PyThreadState, native_thread_id, thread_state, native_thread_id);
#endif
#if PY_MINOR_VERSION < 11
  FIELD(thread_frame, PyThreadState, frame);
#elif PY_MINOR_VERSION < 13
  FIELD(thread_frame, PyThreadState, cframe);
  FIELD(cframe_frame, _PyCFrame, current_frame);
#else
  PUBLISHED(thread_frame, PyThreadState, current_frame, thread_state, current_frame);
#endif
}

static void print_frame(void) {
#if PY_MINOR_VERSION < 11
  FIELD(frame_previous, PyFrameObject, f_back);
  FIELD(frame_code, PyFrameObject, f_code);
  FIELD(frame_instruction_index, PyFrameObject, f_lasti);
  FIELD(frame_locals, PyFrameObject, f_localsplus);
#else
  PUBLISHED(frame_previous, _PyInterpreterFrame, previous, interpreter_frame, previous);
#if PY_MINOR_VERSION < 13
  FIELD(frame_code, _PyInterpreterFrame, f_code);
  FIELD(frame_instruction, _PyInterpreterFrame, prev_instr);
#else
  PUBLISHED(frame_code, _PyInterpreterFrame, f_executable, interpreter_frame, executable);
  PUBLISHED(frame_instruction, _PyInterpreterFrame, instr_ptr, interpreter_frame, instr_ptr);
#endif
#if PY_MINOR_VERSION == 11
  FIELD(frame_is_entry, _PyInterpreterFrame, is_entry);
#else
  PUBLISHED(frame_owner, _PyInterpreterFrame, owner, interpreter_frame, owner);
#endif
#ifdef Py_GIL_DISABLED
  PUBLISHED(frame_bytecode_copy, _PyInterpreterFrame, tlbc_index, interpreter_frame, tlbc_index);
#endif
  PUBLISHED(frame_locals, _PyInterpreterFrame, localsplus, interpreter_frame, localsplus);
#endif
}

static void print_code(void) {
  PUBLISHED(code_first_constant_field, PyCodeObject, co_argcount, code_object, argcount);
  PUBLISHED(code_first_line, PyCodeObject, co_firstlineno, code_object, firstlineno);
  FIELD(code_local_count, PyCodeObject, co_nlocals);
  FIELD(code_stack_size, PyCodeObject, co_stacksize);
  PUBLISHED(code_file, PyCodeObject, co_filename, code_object, filename);
#if PY_MINOR_VERSION < 11
  FIELD(code_name, PyCodeObject, co_name);
#else
  PUBLISHED(code_name, PyCodeObject, co_qualname, code_object, qualname);
#endif
#if PY_MINOR_VERSION < 10
  FIELD(code_lines, PyCodeObject, co_lnotab);
#else
  PUBLISHED(code_lines, PyCodeObject, co_linetable, code_object, linetable);
#endif
#ifdef Py_GIL_DISABLED
  PUBLISHED(code_bytecode_copies, PyCodeObject, co_tlbc, code_object, co_tlbc);
#endif
#if PY_MINOR_VERSION >= 11
  PUBLISHED(code_bytecode, PyCodeObject, co_code_adaptive, code_object, co_code_adaptive);
#endif
}

static void print_objects(void) {
  VALUE(object_size, sizeof(PyObject));
  PUBLISHED(object_type, PyObject, ob_type, pyobject, ob_type);
  PUBLISHED(type_name, PyTypeObject, tp_name, type_object, tp_name);
  FIELD(type_base, PyTypeObject, tp_base);
  FIELD(type_shared_keys, PyHeapTypeObject, ht_cached_keys);
  PUBLISHED(object_length, PyVarObject, ob_size, bytes_object, ob_size);
  FIELD(type_basic_size, PyTypeObject, tp_basicsize);
  FIELD(type_dict_offset, PyTypeObject, tp_dictoffset);
  PUBLISHED(type_flags, PyTypeObject, tp_flags, type_object, tp_flags);
  PUBLISHED(bytes_data, PyBytesObject, ob_sval, bytes_object, ob_sval);
#if PY_MINOR_VERSION < 12
  FIELD(int_digits, PyLongObject, ob_digit);
#else
  PUBLISHED(int_digits, PyLongObject, long_value.ob_digit, long_object, ob_digit);
#endif
  PUBLISHED(string_length, PyASCIIObject, length, unicode_object, length);
  PUBLISHED(string_state, PyASCIIObject, state, unicode_object, state);
  PUBLISHED_AT(string_ascii_data, sizeof(PyASCIIObject), unicode_object, asciiobject_size);
  AT(string_wide_data, sizeof(PyCompactUnicodeObject));
  FIELD(dict_used, PyDictObject, ma_used);
  PUBLISHED(dict_keys, PyDictObject, ma_keys, dict_object, ma_keys);
  PUBLISHED(dict_values, PyDictObject, ma_values, dict_object, ma_values);
}

int main(void) {
  printf("{\n");
  VALUE(minor_version, PY_MINOR_VERSION);
#ifdef Py_GIL_DISABLED
  printf(" .free_threaded = true,\n");
#endif
  print_interpreter();
  print_thread();
  print_frame();
  print_code();
  print_objects();
  printf("},\n");
  return 0;
}
