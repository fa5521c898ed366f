#include "cpython/thread_names.h"

#include "cpython/objects.h"

namespace truestack {

std::optional<std::string> ThreadNames::find(Snapshot& memory, const Layout& layout,
                                             const ThreadState& thread) {
  const Objects objects(memory, layout);
  if (thread.interpreter != interpreter_) {
    *this = {};
    interpreter_ = thread.interpreter;
  }
  if (active_threads_ == 0) {
    // Searching every module's name is slow, so it is tried again only after an import.
    const Address modules = layout.interpreter_modules.of(memory, interpreter_);
    const int64_t module_count = layout.dict_used.of(memory, modules);
    if (module_count == modules_searched_) return std::nullopt;
    const Address threading = objects.dict_value(modules, "threading");
    if (threading == 0) {
      modules_searched_ = module_count;
      return std::nullopt;
    }
    active_threads_ = objects.module_global(threading, "_active");
  }

  const std::vector<Objects::Item> threads = objects.dict_items(active_threads_);
  for (auto item = threads.rbegin(); item != threads.rend(); ++item) {
    if (objects.read_unsigned(item->key) != thread.pthread) continue;
    std::string name;
    if (objects.read_string(objects.instance_attribute(item->value, "_name"), name)) return name;
    break;
  }
  return std::nullopt;
}

}  // namespace truestack
