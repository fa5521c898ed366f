#pragma once

#include <utility>

#include "cpython/layout.h"
#include "native_cli/os/made_up_memory.h"

namespace truestack {

// Lays out one thread and its frames as an interpreter would. The thread state is at kStart.
class MadeUpPython : public MadeUpMemory {
 public:
  explicit MadeUpPython(const Layout& known) : layout(known) {
    const Address thread = allocate(200);
    current_frame_slot_ = thread + layout.thread_frame.at;
    if (layout.cframe_frame) {
      const Address cframe = allocate(24);
      put(std::exchange(current_frame_slot_, cframe + layout.cframe_frame.at), cframe);
    }
    code_type_ = allocate(layout.type_name.at + 16);
    put(code_type_ + layout.type_name.at, code_type_ + layout.type_name.at + 8);
    put_text(code_type_ + layout.type_name.at + 8, "code");
    if (layout.frame_owner) put(link_frame() + layout.frame_owner.at, layout.first_internal_owner);
  }

  Address string(std::string_view ascii) {
    constexpr uint32_t kCompactAscii = 1 | 8 | 16;
    const Address object = allocate(layout.string_ascii_data.at + ascii.size());
    put<int64_t>(object + layout.string_length.at, std::ssize(ascii));
    put(object + layout.string_state.at, kCompactAscii << layout.string_kind_shift);
    put_text(object + layout.string_ascii_data.at, ascii);
    return object;
  }

  Address code(std::string_view name) {
    const Address object = allocate(240);
    put(object + layout.object_type.at, code_type_);
    put<int32_t>(object + layout.code_first_line.at, 10);
    put(object + layout.code_name.at, string(name));
    put(object + layout.code_file.at, string("app.py"));
    put(object + layout.code_lines.at, allocate(layout.bytes_data.at));
    return object;
  }

  // Pushes a frame, and gives its address.
  Address call(Address code) {
    const bool is_first = innermost_ == 0;
    const Address frame = link_frame();
    put(frame + layout.frame_code.at, code);
    if (layout.frame_is_entry) put(frame + layout.frame_is_entry.at, is_first);
    return frame;
  }

  const Layout layout;

 private:
  Address link_frame() {
    const Address frame = allocate(112);
    put(frame + layout.frame_previous.at, std::exchange(innermost_, frame));
    put(current_frame_slot_, frame);
    return frame;
  }

  Address current_frame_slot_;
  Address code_type_;
  Address innermost_ = 0;
};

}  // namespace truestack
