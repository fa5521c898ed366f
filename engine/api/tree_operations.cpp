#include <algorithm>

#include "api/operations.h"
#include "api/reply_parts.h"
#include "base/limits.h"
#include "base/text.h"
#include "layout/flame.h"
#include "layout/listing.h"

namespace truestack::operations {
namespace {

constexpr size_t kLongestPathInReply = 200;

enum BoxFlag : uint8_t { kEstimated = 1, kMatched = 2, kFolded = 4, kNarrow = 8 };

Json node_with_cost(Tree& tree, NodeIndex index) {
  const Tree::Node& node = tree[index];
  Json json = label_ref(tree.view().subject(), node.label, tree.spec().by_line);
  add_cost(json, tree.view(), node.self, node.total, node.evidence);
  json["folded"] = node.folded;
  return json;
}

NodeIndex neighbour(Tree& tree, NodeIndex node, const std::string& step) {
  if (step == "child") return tree.children(node).count > 0 ? tree.children(node)[0] : NodeIndex();
  const NodeIndex parent = tree[node].parent;
  if (step == "parent" || !parent) return parent;
  const Tree::Children siblings = tree.children(parent);
  const uint32_t place = node.index - siblings.first + (step == "next" ? 1 : -1);
  return place < siblings.count ? siblings[place] : NodeIndex();
}

}  // namespace

Json flame(const Request& request) {
  constexpr double kMostPixels = 20'000;
  Tree& tree = request.tree();
  const Matches& matches = request.matches();
  const FlameLayout layout = lay_out_flame(tree, {request.number("from"), request.number("to"),
                                                  std::clamp(request.number("pixels"), 1.0, kMostPixels),
                                                  request.count("firstRow"), request.count("rowCount")});
  std::vector<double> x, width;
  std::vector<uint32_t> depth, ids, label;
  std::vector<uint8_t> flags;
  std::vector<float> waiting, change;
  KeyIndex& box_labels = request.workspace.box_labels;
  for (const FlameBox& box : layout.boxes) {
    const Tree::Node& node = tree[box.node];
    x.push_back(box.x);
    width.push_back(box.width);
    depth.push_back(box.depth);
    ids.push_back(request.workspace.path_ids.id_of(tree, box.node));
    label.push_back(box_labels.intern(pair_key(tree.spec().by_line, node.label.index)));
    flags.push_back(box.narrow ? kNarrow
                               : (node.evidence.estimated() ? kEstimated : 0) |
                                     (matches.has(tree.function(box.node)) ? kMatched : 0) |
                                     (node.folded ? kFolded : 0));
    waiting.push_back(box.narrow ? 0 : static_cast<float>(node.total.waiting / node.total.extent()));
    change.push_back(box.narrow || !tree.view().comparing()
                         ? 0
                         : static_cast<float>((node.total.weight - node.total.before) / node.total.extent()));
  }
  TypedColumns& columns = request.columns;
  columns["x"] = std::move(x);
  columns["width"] = std::move(width);
  columns["depth"] = std::move(depth);
  columns["node"] = std::move(ids);
  columns["label"] = std::move(label);
  columns["flags"] = std::move(flags);
  columns["waiting"] = std::move(waiting);
  columns["change"] = std::move(change);
  Json labels = Json::array();
  for (size_t row = request.count("knownLabels", 0); row < box_labels.size(); ++row) {
    const uint64_t key = box_labels[row];
    labels.push_back(label_ref(request.subject(), FrameId(static_cast<uint32_t>(key)), key >> 32 != 0));
  }
  Json reply = totals_part(tree.view());
  reply["labels"] = std::move(labels);
  reply["rows"] = layout.rows;
  reply["deeper"] = layout.deeper;
  return reply;
}

Json rows(const Request& request) {
  Tree& tree = request.tree();
  PathIds& ids = request.workspace.path_ids;
  const Matches& matches = request.matches();
  KeyIndex expanded;
  for (const Json& id : request["expanded"]) expanded.intern(Request::to_count(id));
  const uint32_t offset = request.count("offset");
  const uint32_t limit = request.count("limit");
  const NodeIndex wanted = request.has("find") ? request.node(tree, "find") : NodeIndex();

  Json page = Json::array();
  Json found;
  uint32_t count = 0;
  walk_tree(tree, [&](NodeIndex node) {
    const uint32_t id = ids.id_of(tree, node);
    const bool open = expanded.find(id) != HashIndex::kMissing && tree.has_children(node);
    if (node == wanted) found = count;
    if (count++ < offset || page.size() >= limit) return open;
    Json& row = page.emplace_back(node_with_cost(tree, node));
    row["node"] = id;
    row["depth"] = tree[node].depth - 1;
    row["hasChildren"] = tree.has_children(node);
    row["expanded"] = open;
    row["matched"] = matches.has(tree.function(node));
    return open;
  });
  std::vector<uint32_t> ancestors;
  for (NodeIndex node = wanted; node && tree[node].depth > 1; node = tree[node].parent)
    ancestors.push_back(ids.id_of(tree, tree[node].parent));
  std::reverse(ancestors.begin(), ancestors.end());

  Json reply = totals_part(tree.view());
  reply["count"] = count;
  reply["rows"] = std::move(page);
  reply["found"] = std::move(found);
  reply["ancestors"] = ancestors;
  return reply;
}

// The nodes go to the sink, one line of JSON each: there can be too many for a reply.
Json listing(const Request& request) {
  if (!request.sink) throw Error("A listing needs a sink to write to.");
  Tree& tree = request.tree();
  const Listing listed = list_tree(tree, request.number("minShare"), limits::kListedNodes);
  for (const auto& [node, parent] : listed.items) {
    Json json = node_with_cost(tree, node);
    json["parent"] = parent == Listing::kNoParent ? Json() : Json(parent);
    json["depth"] = tree[node].depth - 1;
    request.sink(json.dump() + '\n');
  }
  Json reply = totals_part(tree.view());
  reply["warnings"] = Json::array();
  if (listed.cut)
    reply["warnings"].push_back(concat("Only the heaviest ", with_commas(limits::kListedNodes),
                                       " nodes are listed, which is the limit."));
  return reply;
}

Json hot_path(const Request& request) {
  Tree& tree = request.tree();
  std::vector<uint32_t> chain;
  for (NodeIndex node = request.node(tree, "node"); node && chain.size() < kLongestPathInReply;) {
    node = neighbour(tree, node, "child");
    if (node) chain.push_back(request.workspace.path_ids.id_of(tree, node));
  }
  Json reply;
  reply["nodes"] = chain;
  return reply;
}

Json node(const Request& request) {
  Tree& tree = request.tree();
  PathIds& ids = request.workspace.path_ids;
  const NodeIndex index = request.node(tree, "node");
  Json reply = totals_part(tree.view());
  reply["node"] = nullptr;
  reply["frames"] = Json::array();
  reply["labels"] = Json::array();
  reply["why"] = nullptr;
  for (const FrameId label : ids.labels_of(request.count("node"))) reply["labels"].push_back(label.index);
  if (!index) return reply;

  const double whole = tree[Tree::kRoot].total.extent();
  Json json = node_with_cost(tree, index);
  json["id"] = request.count("node");
  json["x"] = whole > 0 ? tree[index].x / whole : 0;
  json["width"] = whole > 0 ? tree[index].total.extent() / whole : 0;
  json["depth"] = tree[index].depth;
  reply["node"] = std::move(json);
  reply["why"] = text_or_null(explain_doubt(tree.view().symbols(), tree[index].evidence));
  const std::vector<Tree::CallingLine> lines = tree.calling_lines(index, kLongestPathInReply);
  for (auto level = lines.rbegin(); level != lines.rend(); ++level) {
    Json& frame =
        reply["frames"].emplace_back(stack_frame(request.subject(), tree.function(level->node), level->line));
    frame["node"] = ids.id_of(tree, level->node);
    frame["otherLines"] = level->other_lines;
  }
  return reply;
}

Json locate(const Request& request) {
  Tree& tree = request.tree();
  NodeIndex found;
  if (request.has("labels")) {
    std::vector<FrameId> labels;
    for (const Json& label : request["labels"]) labels.emplace_back(Request::to_count(label));
    found = PathIds::find(tree, labels);
  } else if (request.has("function")) {
    const std::vector<FrameId> labels = tree.labels_to(request.function("function"));
    if (!labels.empty()) found = PathIds::find(tree, labels);
  } else if (const NodeIndex from = request.node(tree, "node")) {
    found = neighbour(tree, from, request.text("step"));
  }
  Json reply;
  reply["node"] = found ? Json(request.workspace.path_ids.id_of(tree, found)) : Json();
  return reply;
}

}  // namespace truestack::operations
