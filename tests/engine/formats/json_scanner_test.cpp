#include "formats/json/json_scanner.h"

#include <random>

#include "formats/window_feeder.h"
#include "support/test_profile.h"

namespace truestack::test {
namespace {

// Builds the whole document from the scanner's visits.
class JsonRebuilder final : public Reader, JsonHandler {
 public:
  size_t read(const Window& window) override { return scanner_.scan(window); }
  std::string_view finish(const Window& /*rest*/) override {
    return scanner_.complete() ? "complete" : "cut";
  }
  Json document;

 private:
  Context visit(Context /*context*/, std::string_view key, JsonCursor& json) override {
    const char first = json.peek();
    Json value;
    if (first == '{' || first == '[') {
      value = first == '{' ? Json::object() : Json::array();
    } else if (first == '"') {
      value = json.string_or_empty();
    } else if (const auto number = json.number_if_any()) {
      value = number->to_double();
    } else if (first != 'n') {
      value = first == 't';
    }
    Json& place = open_.empty()              ? document
                  : open_.back()->is_array() ? open_.back()->emplace_back()
                                             : (*open_.back())[std::string(key)];
    place = value;
    if (!value.is_structured()) return kDone;
    open_.push_back(&place);
    return 1;
  }
  void leave(Context /*context*/) override { open_.pop_back(); }

  JsonScanner scanner_{*this};
  std::vector<Json*> open_;
};

Json random_json(std::mt19937& random, int depth) {
  const auto text = [&] {
    const std::vector<std::string> pieces{"a",  "\"", "\\", "\n", std::string(1, '\0'),        "é",
                                          "日", "🐍",  "/",  "],", "a longer run of plain text"};
    std::string all;
    for (unsigned count = random() % 5; count > 0; --count) all += pieces[random() % pieces.size()];
    return all;
  };
  switch (depth == 0 ? 5 + random() % 2 : random() % (depth < 4 ? 7 : 5)) {
    case 0: return random() % 2 == 0 ? Json() : Json(random() % 2 == 0);
    case 1: return static_cast<int64_t>(random() >> (random() % 32)) - 5;
    case 2: return static_cast<double>(random() % 1'000'000) / (random() % 2 == 0 ? 1e3 : 1e12);
    case 3:
    case 4: return text();
    case 5: {
      Json array = Json::array();
      for (unsigned count = random() % 6; count > 0; --count) array.push_back(random_json(random, depth + 1));
      return array;
    }
    default: {
      Json object = Json::object();
      for (unsigned count = random() % 6; count > 0; --count) object[text()] = random_json(random, depth + 1);
      return object;
    }
  }
}

Json scan_in_chunks(const std::string& text, size_t chunk) {
  JsonRebuilder reader;
  WindowFeeder feeder;
  for (size_t at = 0; at < text.size(); at += chunk) {
    feeder.pending() += text.substr(at, chunk);
    feeder.offer(reader);
  }
  EXPECT_EQ(feeder.finish(reader), "complete") << text;
  return reader.document;
}

}  // namespace

TEST(JsonScanner, AgreesWithNlohmannOnRandomDocuments) {
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    const std::string text =
        random_json(random, 0).dump(round % 3 - 1, round % 2 == 0 ? ' ' : '\t', round % 5 < 2);
    const Json ours = scan_in_chunks(text, 1 + random() % 40).flatten();
    const Json theirs = Json::parse(text).flatten();
    ASSERT_EQ(ours.size(), theirs.size()) << text;
    for (const auto& [place, value] : theirs.items()) {
      if (value.is_number()) {
        ASSERT_DOUBLE_EQ(ours.at(place).get<double>(), value.get<double>()) << text;
      } else {
        ASSERT_EQ(ours.at(place), value) << text;
      }
    }
  }
}

TEST(JsonScanner, RefusesWhatNlohmannRefuses) {
  for (const std::string text : {"[1 2]", "{\"a\" 1}", "{a:1}", "[nul]", "[1}", "[\"\\q\"]", "[\"\\u12\"]",
                                 "[-]", "[,]", "{\"a\":}"}) {
    EXPECT_FALSE(Json::accept(text));
    EXPECT_THAT(error_of([&] { scan_in_chunks(text, 3); }), HasSubstr("not valid at byte")) << text;
  }
}

TEST(Decimal, KeepsTimestampsExact) {
  Decimal number;
  ASSERT_NE(parse_any_decimal("1695835542514261.123", number), nullptr);
  EXPECT_EQ(number.to_integer(3), 1695835542514261123);
  EXPECT_EQ(number.to_integer(9), std::nullopt);
}

}  // namespace truestack::test
