#include "cpython/runtime.h"

#include <algorithm>
#include <functional>

#include "os/proc.h"
#include "os/symbols.h"

namespace truestack {
namespace {

using SymbolLookup = std::function<Address(const char*)>;

PythonVersion identify_version(Snapshot& memory, Address runtime, const SymbolLookup& find) {
  if (const Address version = find("Py_Version")) return {memory.get<uint32_t>(version)};
  if (const PythonVersion version = read_published_version(memory, runtime); version.hex != 0) return version;
  // Older versions do not state their number, but each is the first to have some function.
  if (find("Py_NewRef") != 0) return {0x030A0000};
  if (find("PyFrame_GetBack") != 0) return {0x03090000};
  if (find("PyConfig_Clear") != 0) return {0x03080000};
  if (find("Py_GetVersion") != 0) return {0x03070000};
  refuse_python("a Python older than 3.13 that has no symbols at all");
}

std::optional<Runtime> runtime_among(Snapshot& memory, const SymbolLookup& find) {
  Address address = find("_PyRuntime");
  if (address == 0) address = find(".PyRuntime");
  if (address == 0) {
    if (find("Py_GetVersion") != 0) refuse_python("Python 3.6 or older");
    return std::nullopt;
  }
  const PythonVersion version = identify_version(memory, address, find);
  return Runtime{address, version, read_layout(memory, address, version)};
}

}  // namespace

std::optional<Runtime> find_runtime(pid_t pid, Snapshot& memory, bool search_file) {
  const std::string maps = read_proc_file(pid, "maps");
  const std::string program = read_proc_link(pid, "exe");
  std::vector<MappedImage> images = parse_mapped_images(maps);
  // The program's own symbols override those of a library, which may hold a second, unused runtime.
  const auto libraries = std::stable_partition(
      images.begin(), images.end(), [&](const MappedImage& image) { return image.path == program; });
  for (const MappedImage& image : images) {
    const ExportedSymbols symbols(memory, image.start);
    if (auto runtime = runtime_among(memory, [&](const char* name) { return symbols.find(name); })) {
      return runtime;
    }
  }
  if (!search_file || libraries == images.begin()) return std::nullopt;
  auto symbols = read_python_symbols(proc_path(pid, "exe"), images.front().start);
  return runtime_among(memory, [&](const char* name) { return symbols[name]; });
}

std::vector<ThreadState> list_thread_states(Snapshot& memory, const Runtime& runtime) {
  constexpr size_t kMostLinks = 1 << 15;
  const Layout& layout = runtime.layout;
  std::vector<ThreadState> states;
  size_t links = 0;
  for (Address interpreter = layout.runtime_interpreters.of(memory, runtime.address);
       interpreter != 0 && ++links < kMostLinks;
       interpreter = layout.interpreter_next.of(memory, interpreter)) {
    const Address gil = layout.interpreter_gil ? layout.interpreter_gil.of(memory, interpreter)
                                               : runtime.address + layout.runtime_gil.at;
    for (Address state = layout.interpreter_threads.of(memory, interpreter);
         state != 0 && ++links < kMostLinks; state = layout.thread_next.of(memory, state)) {
      states.push_back({state, interpreter, gil, layout.thread_pthread.of(memory, state)});
    }
  }
  return states;
}

}  // namespace truestack
