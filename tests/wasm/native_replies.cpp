// Answers the requests on standard input, one per line, with the native engine: the other half of
// parity.test.mjs.
// {"push": PATH} pushes a file.

#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "api/document.h"
#include "base/crc32.h"

int main() try {
  using truestack::Json;
  truestack::Document document;
  for (std::string line; std::getline(std::cin, line);) {
    const Json request = Json::parse(line);
    std::string written;
    Json answer;
    if (request.contains("push")) {
      std::ostringstream bytes;
      bytes << std::ifstream(request["push"].get<std::string>(), std::ios::binary).rdbuf();
      answer["reply"] = Json::parse(document.push_text(bytes.str(), bytes.str().size()));
    } else {
      answer["reply"] =
          Json::parse(document.call_text(line, [&](std::string_view piece) { written += piece; }));
    }
    answer["written"] = truestack::crc32_of(written);
    answer["columns"] = Json::object();
    for (const auto& column : document.columns()) {
      std::visit([&](const auto& values) { answer["columns"][column.first] = values; }, column.second);
    }
    std::cout << answer << '\n';
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
