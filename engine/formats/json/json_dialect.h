#pragma once

#include <memory>

#include "formats/json/json_scanner.h"
#include "model/profile_builder.h"

namespace truestack {

// One of the JSON formats. Their keys come in any order, so each is offered the members of the outermost
// object, in the context kTop, until one of them recognises the file. Until then it must leave the builder
// alone.
class JsonDialect : public JsonHandler {
 public:
  static constexpr Context kTop = 1;

  virtual bool recognised() const = 0;
  // Returns the format's name.
  virtual std::string_view finish(bool cut_short) = 0;
  virtual size_t bytes_held() const { return 0; }

 protected:
  // The context, if the value is a container of this kind.
  static Context enter(JsonCursor& json, char bracket, Context context) {
    return json.peek() == bracket ? context : kSkip;
  }
};

std::unique_ptr<JsonDialect> make_speedscope_dialect(ProfileBuilder& builder);
std::unique_ptr<JsonDialect> make_trace_event_dialect(ProfileBuilder& builder);
std::unique_ptr<JsonDialect> make_pyinstrument_dialect(ProfileBuilder& builder);
std::unique_ptr<JsonDialect> make_scalene_dialect(ProfileBuilder& builder);

}  // namespace truestack
