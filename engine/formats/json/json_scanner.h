#pragma once

#include <string_view>
#include <vector>

#include "formats/json/json_cursor.h"

namespace truestack {

// Says what to do with each value of a JSON document. A context is the handler's own name for a container
// that it entered.
class JsonHandler {
 public:
  using Context = int;
  static constexpr Context kDone = -1;     // the handler has read the value
  static constexpr Context kSkip = -2;     // it does not want it
  static constexpr Context kDocument = 0;  // where the outermost value is

  virtual ~JsonHandler() = default;
  // Reads the whole value (in an array, perhaps further ones too), or returns a context in which to visit its
  // parts one by one. The key is empty in an array. After NeedMoreBytes the same value comes again, so
  // nothing may be kept before all is read.
  virtual Context visit(Context context, std::string_view key, JsonCursor& json) = 0;
  virtual void leave(Context /*context*/) {}
  // The window's bytes are about to go away.
  virtual void end_window() {}
};

// Walks a JSON document across windows. Only a value that the handler reads whole has to fit in one.
class JsonScanner {
 public:
  explicit JsonScanner(JsonHandler& handler) : handler_(handler) {}
  // Returns how many bytes were used. It stops at the end of the document.
  size_t scan(const Window& window);
  bool complete() const { return started_ && open_.empty(); }
  size_t depth() const { return open_.size(); }
  // Leaves what a document that was cut short has left open.
  void leave_all();

 private:
  struct Container {
    JsonHandler::Context context;
    char closer;
    bool has_items = false;
  };

  void step(JsonCursor& json);
  void leave();

  JsonHandler& handler_;
  std::vector<Container> open_;
  std::string key_scratch_;
  bool started_ = false;
};

}  // namespace truestack
