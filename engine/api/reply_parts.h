#pragma once

#include "api/request.h"

// The pieces that many replies share. Their names are those of the types in protocol.ts.
namespace truestack {

// A weight in the unit that replies use.
double reported(const View& view, double weight);
Json count_or_null(int64_t count);
Json text_or_null(std::string_view text);

// An object with room for its keys. One that has to grow copies every value that it holds.
Json roomy_object();
Json totals_part(const View& view);
// A line of 0 gives the function's first line.
Json function_ref(const Subject& subject, FunctionId function, int32_t line = 0);
Json label_ref(const Subject& subject, FrameId label, bool by_line);
Json stack_frame(const Subject& subject, FunctionId function, int32_t calling_line);
void add_cost(Json& to, const View& view, const Amounts& self, const Amounts& total,
              const Evidence& evidence);
void add_bounds(Json& to, const View& view, double total, const Evidence& evidence);
std::string explain_doubt(const Symbols& symbols, const Evidence& evidence);

}  // namespace truestack
