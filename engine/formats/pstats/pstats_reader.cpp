#include "formats/pstats/pstats_reader.h"

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "formats/pstats/marshal_parser.h"

namespace truestack {
namespace {

class PstatsReader final : public Reader {
 public:
  explicit PstatsReader(ProfileBuilder& builder) : builder_(builder) {}

  size_t read(const Window& window) override {
    const size_t used = marshal_.parse(window);
    if (!marshal_.complete()) return used;
    if (used < window.bytes.size() && !builder_.damage.has(Damage::kTrailingData)) {
      builder_.damage.add(Damage::kTrailingData, at_byte(window.offset + used));
    }
    return window.bytes.size();
  }

  std::string_view finish(const Window& rest) override {
    file_bytes_ = rest.offset + rest.bytes.size();
    const bool cut_short = !marshal_.complete();
    const Value& root = marshal_.finish();
    if (cut_short && root.count < 2) {
      throw Error(concat("The pstats file is cut short: it ends at byte ", with_commas(file_bytes_),
                         ", before its first function. Copy it again, or profile again."));
    }
    if (cut_short) builder_.damage.add(Damage::kCutShort, at_byte(file_bytes_));
    for (size_t i = 0; i + 1 < root.count; i += 2) sampled_ |= is_sampled_mark(part(root, i));
    for (size_t i = 0; i + 1 < root.count; i += 2) {
      entry_number_ = i / 2 + 1;
      if (!is_sampled_mark(part(root, i))) read_entry(part(root, i), part(root, i + 1));
    }
    check_edges(cut_short);
    builder_.add_metric(Metric::kWall, {Unit::kNanoseconds, "time, by the profiler's own clock"});
    if (sampled_)
      builder_.add_note(
          "This file comes from a sampler. Its counts are samples, so they are not shown as calls.");
    return "pstats";
  }

  size_t bytes_held() const override { return marshal_.bytes_held(); }

 private:
  using Value = MarshalParser::Value;
  using Type = MarshalParser::Type;

  const Value& part(const Value& container, size_t index) const {
    return marshal_[marshal_.item(container, index)];
  }
  static bool is_tuple(const Value& value, size_t size) {
    return value.type == Type::kTuple && value.count == size;
  }
  bool is_sampled_mark(const Value& key) const {
    return is_tuple(key, 1) && part(key, 0).type == Type::kString &&
           marshal_.text(part(key, 0)) == "__sampled__";
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(concat("This is marshal data, but not a pstats profile: in entry ",
                       with_commas(entry_number_), ", ", cause,
                       ". Save one with 'python -m cProfile -o out.prof script.py'."));
  }

  double number(const Value& value) const {
    if (value.type != Type::kInteger && value.type != Type::kFloat)
      fail("a count, time or line is not a number");
    return value.number;
  }

  int64_t count(const Value& value) const {
    const double calls = number(value);
    return std::abs(calls) < 4e18 ? static_cast<int64_t>(calls) : kUnknownCount;
  }

  double nanoseconds(const Value& value) {
    const double exact = number(value) * 1e9;
    if (!is_possible_weight(exact)) {
      builder_.damage.add(Damage::kNegativeTime, {"entry", entry_number_});
      return 0;
    }
    // cProfile counted whole nanoseconds: get them back. Other writers keep their fractions.
    const double whole = std::nearbyint(exact);
    return std::abs(exact - whole) <= exact * 1e-15 ? whole : exact;
  }

  // Each string is cleaned once, however many references there are to it.
  StringId name_of(const Value& string) {
    if (string.type != Type::kString) fail("a file or function name is not a string");
    if (string.first >= names_.size()) names_.resize(string.first + 1);
    StringId& name = names_[string.first];
    if (!name) name = builder_.add_name(marshal_.text(string));
    return name;
  }

  FunctionId function_of(const Value& key) {
    if (!is_tuple(key, 3)) fail("a key is not (file, line, name)");
    Symbols& symbols = builder_.profile.symbols;
    const StringId file = name_of(part(key, 0));
    const Value& name = part(key, 2);
    // `python -m profile` puts the script's code object in a key.
    const StringId name_id =
        name.type == Type::kCode && name.count == 1
            ? builder_.add_name(concat("<code object ", shortened(symbols[name_of(part(name, 0))], 100), '>'))
            : name_of(name);
    // The sampler lists a function once for each executing line.
    const int64_t line = sampled_ ? 0 : std::clamp<int64_t>(count(part(key, 1)), INT32_MIN, INT32_MAX);
    return symbols.add_function(name_id, symbols[file] == "~" ? StringId() : file,
                                static_cast<int32_t>(line));
  }

  CallTally tally_of(const Value& fields) {
    // Writers differ on which count comes first, but primitive calls cannot be the more.
    const int64_t a = sampled_ ? kUnknownCount : count(part(fields, 0));
    const int64_t b = sampled_ ? kUnknownCount : count(part(fields, 1));
    return {std::max(a, b), std::min(a, b), nanoseconds(part(fields, 2)), nanoseconds(part(fields, 3))};
  }

  void read_entry(const Value& key, const Value& fields) {
    if (!is_tuple(fields, 5) || part(fields, 4).type != Type::kDict)
      fail("the value is not (count, count, time, time, callers)");
    const FunctionId callee = function_of(key);
    builder_.graph.add(CallGraph::Entry{callee, tally_of(fields)});
    const Value& callers = part(fields, 4);
    // A caller takes at least ten bytes, unless one dict of them is referred to again and again.
    edges_read_ += callers.count / 2;
    if (edges_read_ > file_bytes_ / 5) {
      throw Error(concat("By entry ", with_commas(entry_number_),
                         " the file's references expand past the limit of one caller for every 5 bytes. "
                         "No profiler writes that: check where the file came from."));
    }
    for (size_t i = 0; i + 1 < callers.count; i += 2) {
      CallGraph::Edge edge{
          function_of(part(callers, i)), callee, {kUnknownCount, kUnknownCount, kUnknownTime, kUnknownTime}};
      const Value& value = part(callers, i + 1);
      if (is_tuple(value, 4)) {
        edge.tally = tally_of(value);
      } else {
        (sampled_ ? edge.samples : edge.tally.calls) = count(value);
      }
      builder_.graph.add(edge);
    }
  }

  void check_edges(bool cut_short) {
    const CallGraph& graph = builder_.graph.so_far();
    std::vector<const CallTally*> tallies(builder_.profile.symbols.function_count());
    std::vector<double> calls_in(tallies.size());
    for (const CallGraph::Entry& entry : graph.entries) tallies[entry.function.index] = &entry.tally;
    for (const CallGraph::Edge& edge : graph.edges) {
      const CallTally* caller = tallies[edge.caller.index];
      if (!caller && !cut_short) builder_.damage.add(Damage::kCallerMissing);
      if (caller && edge.tally.total > caller->total * 1.001 + 1e4)
        builder_.damage.add(Damage::kCalleeOutweighsCaller);
      if (edge.tally.calls == 0 && edge.tally.total >= 0) builder_.damage.add(Damage::kEdgeWithoutCalls);
      // `profile` has no edge times, and counts its edges in its own way.
      if (edge.tally.calls > 0 && edge.tally.total >= 0)
        calls_in[edge.callee.index] += static_cast<double>(edge.tally.calls);
    }
    for (const auto& [function, tally] : graph.entries) {
      if (tally.calls >= 0 && calls_in[function.index] > static_cast<double>(tally.calls))
        builder_.damage.add(Damage::kCallsOverwritten);
    }
  }

  ProfileBuilder& builder_;
  MarshalParser marshal_;
  std::vector<StringId> names_;
  bool sampled_ = false;
  uint64_t file_bytes_ = 0;
  uint64_t entry_number_ = 0;
  uint64_t edges_read_ = 0;
};

}  // namespace

std::unique_ptr<Reader> make_pstats_reader(ProfileBuilder& builder) {
  return std::make_unique<PstatsReader>(builder);
}

}  // namespace truestack
