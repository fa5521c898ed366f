#include "model/damage.h"

#include "base/text.h"

namespace truestack {
namespace {

std::string_view sentence_for(Damage damage) {
  switch (damage) {
    case Damage::kCutShort: return "The file is cut short: it ends too early, and only its start is shown";
    case Damage::kTrailingData: return "Data after the end of the profile was ignored";
    case Damage::kInvalidText: return "A name is not valid UTF-8, and was read as Windows-1252";
    case Damage::kBadWeight: return "A sample with a negative or impossible weight was left out";
    case Damage::kWeightsWithoutSamples: return "A weight that belongs to no sample was left out";
    case Damage::kSamplesWithoutWeights: return "A sample that has no weight was left out";
    case Damage::kUnknownFrame:
      return "A frame number is not in the frame table, and is shown as [unknown frame]";
    case Damage::kTimeBackwards:
      return "Time goes backwards; the event was moved to the time of the one before";
    case Damage::kCloseOutOfOrder: return "A frame ends before those inside it, so they were ended with it";
    case Damage::kCloseWithoutOpen: return "The end of a frame that was not open was ignored";
    case Damage::kNeverClosed: return "A frame never ends, and was ended with its thread";
    case Damage::kOverlappingEvents: return "An event outlasts the one it starts in, and was cut to fit";
    case Damage::kBadEvent: return "An event with a missing or impossible time, type or frame was left out";
    case Damage::kLaunchUnknown: return "GPU work whose launch is not in the trace is under [unknown launch]";
    case Damage::kBadLine: return "A line that is not 'frame;frame weight' was left out";
    case Damage::kUnreadableStack:
      return "The sampler could not read part of a stack, shown as [unreadable frames]";
    case Damage::kNegativeTime: return "A negative or impossible time was read as 0";
    case Damage::kCalleeOutweighsCaller:
      return "A callee took longer than its caller. cProfile writes this when it mixes up threads (Python "
             "3.12 "
             "and later) or functions that share a name and line, so some callers may be wrong";
    case Damage::kEdgeWithoutCalls:
      return "A caller is listed with no calls. cProfile writes this when it mixes up threads (Python 3.12 "
             "and "
             "later), so some callers may be wrong";
    case Damage::kCallerMissing: return "A caller has no entry of its own, so its self time is missing";
    case Damage::kCallsOverwritten:
      return "A function's callers made more calls than it has. Functions that share a name and line (such "
             "as "
             "dataclass __init__ methods) overwrite each other in pstats, so some time is missing";
    case Damage::kBadBlock: return "The recording is damaged, and is shown only up to the damage";
    case Damage::kUnfinishedRecording:
      return "The recording is unfinished: the recorder was killed or is still running, or the file was cut "
             "short";
    case Damage::kTooManyThreads:
      return "A thread past the limit on threads is shown as part of [further threads]";
    case Damage::kCount: break;
  }
  return {};
}

}  // namespace

std::vector<std::string> DamageLog::warnings() const {
  std::vector<std::string> sentences;
  for (size_t kind = 0; kind < tallies_.size(); ++kind) {
    const auto& [times, first] = tallies_[kind];
    if (times == 0) continue;
    std::string detail = times > 1 ? concat(with_commas(times), " times") : "";
    if (first.unit)
      detail += concat(times > 1 ? ", first at " : "at ", first.unit, ' ', with_commas(first.number));
    sentences.push_back(
        concat(sentence_for(static_cast<Damage>(kind)), detail.empty() ? "" : " (" + detail + ")", '.'));
  }
  return sentences;
}

}  // namespace truestack
