#include "support/sample_files.h"
#include "support/test_profile.h"

namespace truestack::test {
namespace {

Json in_call_tree(Json request) {
  request["tree"] = {{"kind", "calls"}};
  return request;
}

template <typename T>
const std::vector<T>& column_of(const TestProfile& profile, const char* name) {
  return std::get<std::vector<T>>(profile.document.columns().at(name));
}

}  // namespace

TEST(Document, KeepsTheProfileThroughAFailedLoad) {
  TestProfile profile("a 1\n");
  EXPECT_THAT(error_of([&] { load_into(profile.document, {"b 2\n", "{}"}); }), HasSubstr("file2"));
  EXPECT_THAT(profile.document.call_text(R"({"op":"commit"})"), HasSubstr("No file was loaded"));
  EXPECT_EQ(profile.tree(), "\na 1/1\n");
}

TEST(Document, AnswersABadRequestWithAnError) {
  TestProfile profile("a 1\n");
  for (const char* request :
       {"", "[]", R"({"op":"fly"})", R"({"op":"flame"})", R"({"op":"function","function":99})",
        R"({"op":"overview","scope":{"threads":[4]}})", R"({"op":"overview","scope":{"range":[0,1]}})",
        R"({"op":"node","tree":{"kind":"calls"},"node":77})", R"({"op":"export","format":"svg"})"}) {
    EXPECT_TRUE(Json::parse(profile.document.call_text(request)).contains("error")) << request;
  }
  profile.scope["metric"] = "gpu";
  EXPECT_THAT(error_of([&] { profile.total(); }), HasSubstr("no gpu metric. Choose one that it has: wall"));
}

TEST(Document, RefusesWhatUnpacksLikeABomb) {
  Document document;
  document.call({{"op", "begin"}});
  document.call({{"op", "openFile"}, {"name", "bomb.gz"}});
  document.push("{}");
  const std::string padding(1 << 20, ' ');
  const auto push_megabytes = [&] {
    for (int i = 1; i < 200; ++i) document.push(padding, 1000 * i);
  };
  EXPECT_THAT(error_of(push_megabytes), HasSubstr("gzip bomb"));
}

TEST(Flame, IsSizedByTheViewport) {
  std::string text = "main;big 6000\n";
  for (int i = 0; i < 2000; ++i) text += concat("main;f", i, " 1\n");
  TestProfile profile(text);
  profile.ask("flame", in_call_tree({{"from", 0}, {"to", 1}, {"pixels", 1000}, {"rowCount", 9}}));
  EXPECT_THAT(column_of<double>(profile, "width"), ElementsAre(1, 1, 0.75, 0.25));
  EXPECT_THAT(column_of<uint8_t>(profile, "flags"), ElementsAre(0, 0, 0, 8));
  profile.ask(
      "flame",
      in_call_tree({{"from", 0.99906}, {"to", 1}, {"pixels", 1000}, {"firstRow", 2}, {"rowCount", 9}}));
  EXPECT_EQ(column_of<double>(profile, "x").size(), 8U);
  EXPECT_EQ(profile.ask("flame",
                        in_call_tree({{"from", 0}, {"to", 1}, {"pixels", 1000}, {"rowCount", 2}}))["deeper"],
            true);
}

TEST(Flame, SendsOnlyTheLabelsThatTheHostLacks) {
  TestProfile profile("main;work 1\n");
  const auto new_labels = [&](int rows, int known) {
    const Json reply = profile.ask(
        "flame",
        in_call_tree({{"from", 0}, {"to", 1}, {"pixels", 100}, {"rowCount", rows}, {"knownLabels", known}}));
    return reply["labels"];
  };
  EXPECT_EQ(new_labels(2, 0).size(), 2U);
  const Json rest = new_labels(3, 2);
  ASSERT_EQ(rest.size(), 1U);
  EXPECT_EQ(rest[0]["name"], "work");
  EXPECT_THAT(column_of<uint32_t>(profile, "label"), ElementsAre(0, 1, 2));
  EXPECT_EQ(new_labels(1, 0).size(), 3U);
}

TEST(Nodes, KeepTheirIdsAcrossScopesAndGiveCallingLines) {
  TestProfile profile(two_thread_recording());
  const Json save = profile.ask("locate", in_call_tree({{"function", profile.id("save")}}))["node"];
  profile.scope["metric"] = "cpu";
  const Json reply = profile.ask("node", in_call_tree({{"node", save}}));
  EXPECT_EQ(reply["node"]["total"], 0.5);
  EXPECT_EQ(reply["node"]["x"], 0.8);
  EXPECT_EQ(reply["frames"][0]["line"], 3);
  EXPECT_EQ(reply["frames"][0]["source"], "save()");
  EXPECT_EQ(profile.ask("locate", in_call_tree({{"labels", reply["labels"]}}))["node"], save);
  EXPECT_EQ(profile.ask("locate", in_call_tree({{"node", save}, {"step", "parent"}}))["node"],
            reply["frames"][0]["node"]);
  EXPECT_EQ(profile.ask("locate", in_call_tree({{"node", save}, {"step", "next"}}))["node"], nullptr);
  profile.scope["range"] = {0, 1};
  EXPECT_EQ(profile.ask("node", in_call_tree({{"node", save}}))["node"], nullptr);
}

TEST(Nodes, OfACallerTreeGiveCallingLinesAfterTheirChildrenOpen) {
  TestProfile profile(
      "m (a.py:1);f (a.py:5);g (a.py:9) 3\nm (a.py:2);f (a.py:6);g (a.py:9) 1\nf (a.py:6);g (a.py:8) 1\n");
  const Json inverted{{"kind", "inverted"}};
  profile.nodes(inverted);
  const Json node = profile.ask("locate", {{"tree", inverted}, {"function", profile.id("f")}})["node"];
  const Json frames = profile.ask("node", {{"tree", inverted}, {"node", node}})["frames"];
  EXPECT_EQ(frames[0]["line"], 9);
  EXPECT_EQ(frames[1]["line"], 5);
  EXPECT_EQ(frames[1]["otherLines"], 1);
}

TEST(Rows, ArePagedAndFollowWhatIsExpanded) {
  TestProfile profile("a;b;c 3\na;d 2\ne 1\n");
  const Json chain = profile.ask("hotPath", in_call_tree({{"node", 0}}))["nodes"];
  const Json closed =
      profile.ask("rows", in_call_tree({{"expanded", Json::array()}, {"limit", 9}, {"find", chain[2]}}));
  EXPECT_EQ(closed["count"], 2);
  EXPECT_EQ(closed["found"], nullptr);
  const Json open = profile.ask(
      "rows",
      in_call_tree({{"expanded", closed["ancestors"]}, {"offset", 2}, {"limit", 2}, {"find", chain[2]}}));
  EXPECT_EQ(open["count"], 5);
  EXPECT_EQ(open["found"], 2);
  EXPECT_EQ(open["rows"][1]["name"], "d");
}

TEST(Timeline, SplitsEachThreadByState) {
  TestProfile profile(two_thread_recording());
  profile.ask("timeline", {{"from", 0}, {"to", 4}, {"buckets", 2}, {"trackCount", 9}});
  EXPECT_THAT(column_of<float>(profile, "running"), ElementsAre(1, 0.5, 0, 0));
  EXPECT_THAT(column_of<float>(profile, "waiting"), ElementsAre(0, 0, 1, 0.5));
  profile.ask("timeline", {{"from", 0}, {"to", 4}, {"buckets", 2}, {"merged", true}});
  EXPECT_THAT(column_of<float>(profile, "running"), ElementsAre(0.5, 0.25));
}

}  // namespace truestack::test
