#include "analysis/function_traits.h"

#include <algorithm>
#include <optional>

#include "base/text.h"

namespace truestack {
namespace {

constexpr std::string_view kSeparators = "/\\";

// For samplers that shorten paths. Names that programs often use for modules of their own are left out.
constexpr std::string_view kStandardModules =
    " _collections_abc _pydatetime _pydecimal _strptime _weakrefset abc argparse ast asyncio base64 bisect "
    "codecs "
    "collections concurrent configparser contextlib copy copyreg csv ctypes dataclasses datetime decimal "
    "difflib dis "
    "email encodings enum fnmatch fractions functools genericpath gettext glob gzip hashlib heapq hmac http "
    "importlib "
    "inspect ipaddress json linecache locale logging multiprocessing ntpath os pathlib pickle pkgutil "
    "posixpath pprint "
    "queue random re runpy selectors shutil socket socketserver sqlite3 sre_compile sre_parse ssl statistics "
    "subprocess tarfile tempfile textwrap threading tokenize tomllib traceback typing unittest urllib uuid "
    "warnings "
    "weakref xml zipfile zipimport ";

constexpr std::string_view kBlockingFunctions =
    " threading:wait threading:join threading:acquire threading:_wait_for_tstate_lock queue:get "
    "selectors:select "
    "socket:accept socket:readinto subprocess:_try_wait connection:_recv popen_fork:poll "
    "synchronize:__enter__ "
    ":[await] :sleep :select :poll :acquire :accept :recv :recv_into :waitpid ";

bool is_listed(std::string_view list, std::string_view word) {
  return contains(list, concat(' ', word, ' '));
}
std::string_view base_name(std::string_view path) { return path.substr(path.find_last_of(kSeparators) + 1); }
std::string_view top_module(std::string_view path) { return path.substr(0, path.find_first_of("/\\.>")); }

// The path below site-packages, or below the standard library's folder.
std::optional<std::string_view> path_in_library(std::string_view path) {
  std::optional<std::string_view> below;
  bool after_lib = false;
  bool python_seen = false;
  for (size_t end; (end = path.find_first_of(kSeparators)) != std::string_view::npos;) {
    const std::string_view folder = path.substr(0, end);
    path.remove_prefix(end + 1);
    const bool versioned = folder.size() > 6 && folder.starts_with("python") && is_digit(folder[6]);
    if (folder == "site-packages" || folder == "dist-packages" || (after_lib && versioned) ||
        (folder == "Lib" && python_seen)) {
      below = path;
    }
    after_lib = folder == "lib" || folder == "lib64";
    python_seen |= contains(fold_case(folder), "python") || contains(folder, "conda");
  }
  return below;
}

FunctionTraits classify_file(std::string_view file) {
  constexpr std::string_view kFrozen = "<frozen ";
  if (file.starts_with(kFrozen)) return {top_module(file.substr(kFrozen.size())), true};
  if (file == "<built-in>") return {"", true};
  if (const auto below = path_in_library(file)) return {top_module(*below), true};
  if (is_listed(kStandardModules, top_module(file))) return {top_module(file), true};
  return {base_name(file), contains(base_name(file), ".so")};
}

bool is_blocking(std::string_view name, std::string_view file, bool library) {
  if (name == "[await]") return true;
  if (!library) return false;
  if (name.starts_with("<built-in method ")) name.remove_suffix(1);
  name.remove_prefix(name.find_last_of(". ") + 1);
  return is_listed(kBlockingFunctions,
                   concat(file == "<built-in>" ? "" : top_module(base_name(file)), ':', name));
}

}  // namespace

std::vector<FunctionTraits> classify_functions(const Symbols& symbols, bool infer_waits) {
  std::vector<FunctionTraits> traits(symbols.function_count());
  KeyIndex files;
  std::vector<FunctionTraits> by_file;
  for (size_t row = 0; row < traits.size(); ++row) {
    const FunctionId id(row);
    const std::string_view name = symbols.name(id);
    const std::string_view file = symbols.file(id);
    const uint32_t file_row = files.intern(symbols[id].file.index);
    if (file_row == by_file.size()) by_file.push_back(classify_file(file));
    traits[row] = by_file[file_row];
    if (file.empty()) traits[row].library = name.starts_with("<built-in") || name.starts_with("<method");
    traits[row].likely_wait = infer_waits && is_blocking(name, file, traits[row].library);
  }
  return traits;
}

}  // namespace truestack
