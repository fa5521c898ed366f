#include "formats/json/scalene_file.h"

#include "model/profile_builder.h"

namespace truestack {

// [file, name, line] in 1.5; in 2.x "file name:line;" or an object.
ScaleneFile::Frame ScaleneFile::read_frame(JsonCursor& json) {
  std::string name;
  std::string file;
  int64_t line = 0;
  if (json.peek() == '[') {
    int field = 0;
    json.array([&] {
      switch (field++) {
        case 0: file = json.string_or_empty(); break;
        case 1: name = json.string_or_empty(); break;
        case 2: line = json.integer_if_any().value_or(0); break;
        default: json.skip();
      }
    });
  } else if (json.peek() == '{') {
    json.object([&](std::string_view key) {
      if (key == "display_name" || key == "filename_or_module") {
        (key == "display_name" ? name : file) = json.string_or_empty();
      } else if (key == "line") {
        line = json.integer_if_any().value_or(0);
      } else {
        json.skip();
      }
    });
  } else {
    std::string text = json.string_or_empty();
    if (text.ends_with(';')) text.pop_back();
    const size_t colon = text.rfind(':');
    const size_t space = text.rfind(' ', colon);
    if (colon != std::string::npos) line = parse_integer(text.substr(colon + 1)).value_or(0);
    if (space != std::string::npos) file = text.substr(0, space);
    name = text.substr(0, colon).substr(space + 1);
  }
  return {texts.intern(name.empty() ? "[native code]" : name), texts.intern(file), to_line(line)};
}

// [frames, weight], where the weight is a number, [count, python, native, cpu] or an object of those.
ScaleneFile::Stack ScaleneFile::read_stack(JsonCursor& json) {
  Stack stack;
  json.expect('[');
  json.array([&] { stack.frames.push_back(read_frame(json)); });
  json.expect(',');
  if (json.peek() == '[') {
    json.array([&] { stack.weight = json.double_or_zero(); });
  } else if (json.peek() == '{') {
    json.object([&](std::string_view key) {
      const double value = json.double_or_zero();
      if (key == "cpu_samples") stack.weight = value;
    });
  } else {
    stack.weight = json.double_or_zero();
  }
  json.expect(']');
  bytes += sizeof stack + stack.frames.capacity() * sizeof(Frame);
  return stack;
}

ScaleneFile::Line ScaleneFile::read_line(JsonCursor& json) {
  Line line;
  json.object([&](std::string_view key) {
    if (key == "line") {
      line.text = json.string_or_empty();
    } else if (key == "lineno" || key == "end_function_line") {
      (key == "lineno" ? line.number : line.function_end) = to_line(json.integer_if_any().value_or(0));
    } else if (key == "n_cpu_percent_python" || key == "n_cpu_percent_c" || key == "n_sys_percent") {
      line.cpu_percent += json.double_or_zero();
    } else if (key == "n_gpu_percent") {
      line.gpu_percent = json.double_or_zero();
    } else if (key == "n_malloc_mb") {
      line.allocated_mib = json.double_or_zero();
    } else {
      json.skip();
    }
  });
  bytes += sizeof line + line.text.size();
  return line;
}

}  // namespace truestack
