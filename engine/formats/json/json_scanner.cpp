#include "formats/json/json_scanner.h"

namespace truestack {

void JsonScanner::leave() {
  const JsonHandler::Context context = open_.back().context;
  open_.pop_back();
  if (context != JsonHandler::kSkip) handler_.leave(context);
}

void JsonScanner::leave_all() {
  while (!open_.empty()) leave();
}

// One item or bracket. The scanner's state changes only once all of it has been read.
void JsonScanner::step(JsonCursor& json) {
  JsonHandler::Context context = JsonHandler::kDocument;
  std::string_view key;
  if (!open_.empty()) {
    const Container& container = open_.back();
    if (container.has_items && json.peek() != container.closer) json.expect(',');
    // This also lets a comma stand before the bracket, as writers that stream events leave it.
    if (json.take(container.closer)) return leave();
    context = container.context;
    if (container.closer == '}') {
      key = json.string(key_scratch_);
      json.expect(':');
    }
  }
  const char first = json.peek();
  const JsonHandler::Context inner =
      context == JsonHandler::kSkip ? context : handler_.visit(context, key, json);
  const bool enters = inner != JsonHandler::kDone && (first == '{' || first == '[');
  if (inner != JsonHandler::kDone && !enters) json.skip();
  started_ = true;
  if (!open_.empty()) open_.back().has_items = true;
  if (!enters) return;
  if (open_.size() >= limits::kJsonDepth) json.fail_too_deep();
  json.expect(first);
  open_.push_back({inner, first == '{' ? '}' : ']'});
}

size_t JsonScanner::scan(const Window& window) {
  JsonCursor json(window);
  size_t used = 0;
  try {
    while (!complete()) {
      step(json);
      used = json.used();
    }
  } catch (const NeedMoreBytes&) {
    while (used < window.bytes.size() && is_blank(window.bytes[used])) ++used;
  }
  handler_.end_window();
  return used;
}

}  // namespace truestack
