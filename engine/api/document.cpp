#include "api/document.h"

#include <array>
#include <utility>

#include "api/operations.h"
#include "base/text.h"
#include "formats/file_loader.h"
#include "model/profile_merger.h"

namespace truestack {
namespace {

struct Operation {
  std::string_view name;
  Json (*run)(const Request&);
};

constexpr std::array<Operation, 19> kOperations{{
    {"summary", operations::summary},
    {"overview", operations::overview},
    {"timeline", operations::timeline},
    {"export", operations::write_export},
    {"flame", operations::flame},
    {"rows", operations::rows},
    {"listing", operations::listing},
    {"hotPath", operations::hot_path},
    {"node", operations::node},
    {"locate", operations::locate},
    {"functions", operations::functions},
    {"function", operations::function},
    {"resolve", operations::resolve},
    {"paths", operations::paths},
    {"search", operations::search},
    {"lines", operations::lines},
    {"source", operations::source},
    {"matchSources", operations::match_sources},
    {"addSource", operations::add_source},
}};

std::string error_reply(std::string_view message) {
  Json reply;
  reply["error"] = to_valid_utf8(message);
  return reply.dump();
}

template <typename Work>
std::string reply_or_error(const Work& work) {
  try {
    return work().dump(-1, ' ', false, Json::error_handler_t::replace);
  } catch (const Error& error) {
    return error_reply(error.what());
  } catch (const Json::exception& error) {
    return error_reply(concat("The request is malformed: ", error.what()));
  } catch (const std::bad_alloc&) {
    return error_reply(
        "There is not enough memory for this profile. Record a shorter one, or read it with profcli.");
  }
}

}  // namespace

struct Document::State {
  // Files on their way in. The profile that is open stays as it is until they have all been read.
  struct Load {
    Load(bool as_baseline, bool in_order)
        : is_baseline(as_baseline), keep_order(in_order), merger(in_order) {}

    bool is_baseline;
    bool keep_order;
    ProfileMerger merger;
    std::unique_ptr<FileLoader> file;
  };

  std::unique_ptr<Load> load;
  std::unique_ptr<Workspace> workspace;
  TypedColumns columns;

  Workspace& open_workspace() const {
    if (!workspace) throw Error("No profile is loaded yet.");
    return *workspace;
  }

  // A failure ends the load, and names the file.
  template <typename Step>
  void on_open_file(const Step& step) {
    if (!load || !load->file) throw Error("No file is being loaded.");
    try {
      step(*load->file);
    } catch (const Error& error) {
      throw Error(concat(std::exchange(load, nullptr)->file->name(), ": ", error.what()));
    } catch (const std::bad_alloc&) {
      load.reset();
      throw;
    }
  }

  void commit() {
    const std::unique_ptr<Load> done = std::move(load);
    if (!done || done->merger.empty()) throw Error("No file was loaded.");
    auto loaded = std::make_shared<LoadedProfile>(done->merger.finish());
    if (!done->is_baseline) {
      workspace = std::make_unique<Workspace>(Subject(loaded));
      return;
    }
    shared_metric(open_workspace().subject().profile(), loaded->profile);
    workspace = std::make_unique<Workspace>(Subject(workspace->subject().main(), loaded));
  }

  // True if it was a step of a load that has no reply.
  bool step_load(std::string_view op, const Json& request) {
    if (op == "begin") {
      load = std::make_unique<Load>(request.value("slot", "main") == "baseline",
                                    request.value("keepOrder", true));
    } else if (op == "openFile") {
      if (!load) throw Error("No load has begun.");
      load->file = std::make_unique<FileLoader>(request.value("name", "profile"), load->keep_order);
    } else if (op == "closeFile") {
      on_open_file([&](FileLoader& file) { load->merger.add(file.finish(request.value("damage", ""))); });
      load->file.reset();
    } else if (op == "abort") {
      load.reset();
    } else {
      return false;
    }
    return true;
  }
};

Document::Document() : state_(std::make_unique<State>()) {}
Document::~Document() = default;

Json Document::call(const Json& request, const ByteSink& sink) {
  std::string op = request.value("op", "");
  state_->columns.clear();
  if (state_->step_load(op, request)) return Json::object();
  if (op == "commit") state_->commit();
  if (op == "dropBaseline")
    state_->workspace = std::make_unique<Workspace>(Subject(state_->open_workspace().subject().main()));
  if (op == "commit" || op == "dropBaseline") op = "summary";
  for (const auto& [name, run] : kOperations) {
    if (name == op) return run(Request(request, state_->open_workspace(), state_->columns, sink));
  }
  throw Error(concat("There is no request '", op, "'."));
}

void Document::push(std::string_view bytes, uint64_t stored_bytes) {
  state_->on_open_file([&](FileLoader& file) { file.push(bytes, stored_bytes); });
}

std::string Document::call_text(std::string_view request, const ByteSink& sink) {
  return reply_or_error([&] { return call(Json::parse(request.begin(), request.end()), sink); });
}

std::string Document::push_text(std::string_view bytes, uint64_t stored_bytes) {
  return reply_or_error([&] {
    push(bytes, stored_bytes);
    return Json::object();
  });
}

const TypedColumns& Document::columns() const { return state_->columns; }

}  // namespace truestack
