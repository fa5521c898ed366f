#include "sampler/call_counter.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/error.h"
#include "os/proc.h"

namespace truestack {
namespace {

constexpr std::string_view kLauncherFile = "<truestack launcher>";

// It imports only what is built in or already loaded, so the program's own imports cost what they would.
// Its output is a line that says which threads were counted, then a pstats file.
constexpr std::string_view kLauncherSource = R"(
import sys
output, kind, target, *arguments = sys.argv[1:]
script_folder = sys.path.pop(0) if sys.path[:1] == [""] else None
import _lsprof, atexit, marshal, os
LAUNCHER = sys._getframe().f_code.co_filename
main = sys.modules["__main__"].__dict__
profiler = _lsprof.Profiler()
owner = os.getpid()

def label(code):
    return code.co_filename, code.co_firstlineno, getattr(code, "co_qualname", code.co_name)

def is_counted(entry):
    return getattr(entry.code, "co_filename", LAUNCHER) != LAUNCHER

def add(table, key, *values):
    table[key] = tuple(map(sum, zip(table.get(key, (0, 0, 0.0, 0.0)), values)))

def save():
    profiler.disable()
    if os.getpid() != owner:
        return
    totals, callers = {}, {}
    for entry in filter(is_counted, profiler.getstats()):
        add(totals, label(entry.code), entry.callcount - entry.reccallcount, entry.callcount,
            entry.inlinetime, entry.totaltime)
        for call in filter(is_counted, entry.calls or ()):
            add(callers.setdefault(label(call.code), {}), label(entry.code), call.callcount,
                call.callcount - call.reccallcount, call.inlinetime, call.totaltime)
    stats = {key: (*total, callers.get(key, {})) for key, total in totals.items()}
    with open(output, "wb") as file:
        file.write(b"all\n" if sys.version_info >= (3, 12) else b"main\n")
        file.write(marshal.dumps(stats))

def importer_for(path):
    for hook in sys.path_hooks:
        try:
            return hook(path)
        except ImportError:
            pass

def prepare():
    """Sets things up as the interpreter would, and gives the call that runs the program."""
    sys.argv[:] = [kind or target, *arguments]
    if hasattr(sys, "orig_argv"):
        sys.orig_argv[-len(arguments) - 6:] = [*filter(None, [kind]), target, *arguments]
    if kind == "-c":
        return "", exec, compile(target, "<string>", "exec", dont_inherit=True), main
    if kind == "-m":
        import runpy
        return os.getcwd(), runpy._run_module_as_main, target
    path = os.path.join(os.getcwd(), target) if sys.version_info >= (3, 9) else target
    if importer_for(path):
        import runpy
        if script_folder is None:
            sys.path.insert(0, path)
        return path, runpy._run_module_as_main, "__main__", False
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        print(f"{sys.executable}: can't open file {path!r}: [Errno {error.errno}] {error.strerror}",
              file=sys.stderr)
        sys.exit(2)
    loaders = sys.modules["_frozen_importlib_external"]
    compiled = path.endswith(".pyc")
    loader = loaders.SourcelessFileLoader if compiled else loaders.SourceFileLoader
    main.update(__file__=path, __loader__=loader("__main__", path))
    if sys.version_info < (3, 15):
        main["__cached__"] = None
    code = marshal.loads(source[16:]) if compiled else compile(source, path, "exec", dont_inherit=True)
    return os.path.dirname(os.path.realpath(path)), exec, code, main

def hide_from_traceback():
    hook = sys.excepthook
    def report(error_type, error, trace):
        trace = trace and trace.tb_next
        while trace and trace.tb_frame.f_code.co_filename == LAUNCHER:
            trace = trace.tb_next
        sys.excepthook = hook
        hook(error_type, error.with_traceback(trace), trace)
    sys.excepthook = report

def run_program(function, *values):
    profiler.enable(builtins=False)
    function(*values)

atexit.register(save)
os.register_at_fork(after_in_child=profiler.disable)
try:
    folder, *call = prepare()
    if script_folder is not None:
        sys.path.insert(0, folder)
    run_program(*call)
except SystemExit:
    raise
except BaseException:
    hide_from_traceback()
    raise
)";

bool names_python(std::string_view argument) {
  argument.remove_prefix(argument.rfind('/') + 1);
  return argument.starts_with("python") &&
         argument.find_first_not_of("0123456789.dt", 6) == std::string_view::npos;
}

[[noreturn]] void refuse_to_count() {
  throw Error(
      "--count-calls needs a command of the form `python SCRIPT`, `python -m MODULE` or `python -c CODE`. "
      "For a tool such as pytest, use `python -m pytest`.");
}

struct PythonCommand {
  std::vector<std::string> interpreter;  // with any wrapper before it, and its options
  std::string kind;                      // "-c", "-m", or empty for a script
  std::vector<std::string> program;      // the code, module or script, then its arguments
};

PythonCommand split_python_command(const std::vector<std::string>& command) {
  auto word = std::find_if(command.begin(), command.end(), names_python);
  if (word == command.end()) refuse_to_count();
  PythonCommand parts{.interpreter = {command.begin(), ++word}};
  while (word != command.end() && parts.kind.empty() && word->starts_with('-')) {
    const std::string& option = *word++;
    if (option == "--") break;
    if (option == "-") refuse_to_count();
    // Letters can be joined, as in -um, and the last may have its value attached.
    const size_t valued = option.starts_with("--") ? std::string::npos : option.find_first_of("cmWX");
    if (valued != std::string::npos && (option[valued] == 'c' || option[valued] == 'm')) {
      if (valued > 1) parts.interpreter.push_back(option.substr(0, valued));
      parts.kind = {'-', option[valued]};
      if (valued + 1 < option.size()) parts.program.push_back(option.substr(valued + 1));
      continue;
    }
    parts.interpreter.push_back(option);
    const bool value_follows = valued == option.size() - 1 || option == "--check-hash-based-pycs";
    if (value_follows && word != command.end()) parts.interpreter.push_back(*word++);
  }
  parts.program.insert(parts.program.end(), word, command.end());
  if (parts.program.empty()) refuse_to_count();
  return parts;
}

}  // namespace

CallCounter::CallCounter(const std::vector<std::string>& command)
    : counts_(memfd_create("call counts", MFD_CLOEXEC)) {
  if (!counts_)
    throw Error(std::string("Cannot make room for the call counts: ") + std::strerror(errno) + ".");
  const PythonCommand parts = split_python_command(command);
  command_ = parts.interpreter;
  command_.insert(
      command_.end(),
      {"-c", "exec(compile(__import__('sys').argv.pop(1), '" + std::string(kLauncherFile) + "', 'exec'), {})",
       std::string(kLauncherSource), proc_path(getpid(), "fd/" + std::to_string(counts_.descriptor())),
       parts.kind});
  command_.insert(command_.end(), parts.program.begin(), parts.program.end());

  std::string arguments;
  for (const std::string& word : command) arguments += word + '\0';
  description_ = describe_command(arguments);
}

bool CallCounter::add_counts_to(ProfrecEncoder& encoder) const {
  constexpr size_t kMostCountBytes = 256 << 20;
  const std::string output = counts_.read_all(kMostCountBytes).value_or("");
  const size_t line_end = output.find('\n');
  if (line_end == std::string::npos || line_end + 1 == output.size()) return false;
  encoder.add_call_counts(std::string_view(output).substr(line_end + 1));
  encoder.add_note(
      output.starts_with("all")
          ? "Calls were counted in every thread of the launched process, from start to end, and not "
            "in its children. Where threads ran at once, cProfile can credit a call to the wrong caller."
          : "Calls were counted in the main thread of the launched process only, from start to end. "
            "Before Python 3.12, cProfile sees no other thread.");
  return true;
}

bool runs_under_call_counter(pid_t pid) {
  return read_proc_file(pid, "cmdline").find(kLauncherFile) != std::string::npos;
}

std::span<const PythonFrame> without_launcher_frames(std::span<const PythonFrame> frames) {
  const auto launcher = std::find_if(frames.begin(), frames.end(), [](const PythonFrame& frame) {
    return frame.code->file == kLauncherFile;
  });
  if (launcher != frames.end())
    return frames.first(launcher->code->name == "run_program" ? launcher - frames.begin() : 0);
  const bool compiling_launcher =
      !frames.empty() && frames.back().code->file == "<string>" && frames.back().code->name == "<module>";
  return compiling_launcher ? frames.first(0) : frames;
}

}  // namespace truestack
