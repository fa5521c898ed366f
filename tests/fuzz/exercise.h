#pragma once

#include <cstdint>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "api/document.h"

namespace truestack::fuzz {

inline std::string_view as_text(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// False if the file is refused. It arrives in two chunks, so that readers have to resume.
inline bool try_load(Document& document, std::string_view bytes, const char* slot = "main") {
  try {
    document.call({{"op", "begin"}, {"slot", slot}});
    document.call({{"op", "openFile"}, {"name", "input"}});
    document.push(bytes.substr(0, bytes.size() * 2 / 3));
    document.push(bytes.substr(bytes.size() * 2 / 3));
    document.call({{"op", "closeFile"}});
    document.call({{"op", "commit"}});
    return true;
  } catch (const Error&) {
    return false;
  }
}

// Whatever opens must answer requests in valid JSON, and must open again once saved. An exception here is a
// finding.
inline void exercise(std::string_view bytes) {
  Document document;
  if (!try_load(document, bytes)) return;
  const bool filtered = bytes.size() % 2 == 0;
  const Json scope{{"onlyMine", filtered}, {"collapseRecursion", filtered}};
  const auto ask = [&](Json request, const ByteSink& sink = {}) {
    request["scope"] = scope;
    if (document.call(request, sink).dump().empty()) std::abort();
  };
  ask({{"op", "summary"}});
  ask({{"op", "functions"}, {"sort", "self"}, {"limit", 2}});
  ask({{"op", "flame"},
       {"tree", {{"kind", bytes.size() % 3 == 0 ? "inverted" : "calls"}}},
       {"from", 0},
       {"to", 1},
       {"pixels", 8},
       {"rowCount", 6}});
  ask({{"op", "timeline"}, {"from", 0}, {"to", 1}, {"buckets", 4}, {"trackCount", 2}});
  std::string saved;
  ask({{"op", "export"}, {"format", "profrec"}}, [&](std::string_view piece) { saved += piece; });
  if (!try_load(document, saved)) std::abort();
}

}  // namespace truestack::fuzz
