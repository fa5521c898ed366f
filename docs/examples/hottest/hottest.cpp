// Prints the function with the most self weight in a profile. The engine reads no gzip: unpack that first.
#include <api/document.h>

#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

namespace {

void load(truestack::Document& document, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw truestack::Error("Cannot open " + path);
  document.call({{"op", "begin"}, {"slot", "main"}});
  document.call({{"op", "openFile"}, {"name", path}});
  std::string chunk(1 << 16, '\0');
  while (file.read(chunk.data(), std::ssize(chunk)) || file.gcount() > 0)
    document.push({chunk.data(), static_cast<size_t>(file.gcount())});
  document.call({{"op", "closeFile"}});
  document.call({{"op", "commit"}});
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw truestack::Error("Usage: hottest PROFILE");
  truestack::Document document;
  load(document, argv[1]);
  const truestack::Json reply = document.call({{"op", "functions"}, {"sort", "self"}, {"limit", 1}});
  for (const truestack::Json& function : reply["functions"]) {
    std::cout << function["name"] << ": " << function["self"] << " of " << reply["total"] << ' '
              << reply["unit"].get<std::string>() << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
