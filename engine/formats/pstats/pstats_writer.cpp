#include "formats/pstats/pstats_writer.h"

#include <string>
#include <vector>

#include "base/buffered_sink.h"

namespace truestack {
namespace {

class MarshalWriter {
 public:
  MarshalWriter(const Symbols& symbols, const ByteSink& sink)
      : symbols_(symbols), out_(sink), references_(symbols.function_count(), kNotWritten) {}

  void tag(char type) { out_.write(type); }
  void tuple(char size) { out_.write(')', size); }
  void seconds(double nanoseconds) { tagged('g', nanoseconds * 1e-9); }
  void flush() { out_.flush(); }

  void integer(int64_t value) {
    if (value <= INT32_MAX) return tagged('i', static_cast<int32_t>(std::max<int64_t>(value, INT32_MIN)));
    const int32_t digits = (static_cast<int32_t>(std::bit_width(static_cast<uint64_t>(value))) + 14) / 15;
    tagged('l', digits);
    for (; value > 0; value >>= 15) raw(static_cast<uint16_t>(value & 0x7fff));
  }

  // Each key is written once, and referred to after that.
  void key(FunctionId function) {
    uint32_t& reference = references_[function.index];
    if (reference != kNotWritten) return tagged('r', reference);
    reference = next_reference_++;
    out_.write(static_cast<char>(')' | 0x80), '\3');
    string(symbols_[function].file ? symbols_.file(function) : "~");
    integer(symbols_[function].first_line);
    string(symbols_.name(function));
  }

 private:
  static constexpr uint32_t kNotWritten = UINT32_MAX;

  template <typename T>
  void raw(T value) {
    out_.write(std::string_view(reinterpret_cast<const char*>(&value), sizeof value));
  }
  template <typename T>
  void tagged(char type, T value) {
    tag(type);
    raw(value);
  }
  void string(std::string_view text) {
    tagged('u', static_cast<uint32_t>(text.size()));
    out_.write(text);
  }

  const Symbols& symbols_;
  BufferedSink out_;
  std::vector<uint32_t> references_;
  uint32_t next_reference_ = 0;
};

}  // namespace

void write_pstats(const CallGraph& graph, const Symbols& symbols, const ByteSink& sink) {
  std::vector<std::vector<const CallGraph::Edge*>> callers(symbols.function_count());
  for (const CallGraph::Edge& edge : graph.edges) callers[edge.callee.index].push_back(&edge);
  MarshalWriter out(symbols, sink);
  out.tag('{');
  for (const auto& [function, tally] : graph.entries) {
    out.key(function);
    out.tuple(5);
    out.integer(tally.primitive_calls);
    out.integer(tally.calls);
    out.seconds(tally.self);
    out.seconds(tally.total);
    out.tag('{');
    for (const CallGraph::Edge* edge : callers[function.index]) {
      out.key(edge->caller);
      if (edge->tally.total < 0) {
        out.integer(edge->tally.calls);  // as `profile` writes it
        continue;
      }
      out.tuple(4);
      out.integer(edge->tally.calls);
      out.integer(edge->tally.primitive_calls);
      out.seconds(edge->tally.self);
      out.seconds(edge->tally.total);
    }
    out.tag('0');
  }
  out.tag('0');
  out.flush();
}

}  // namespace truestack
