#pragma once

#include "api/request.h"

// One function for each request to a loaded profile.
namespace truestack::operations {

// profile_operations.cpp
Json summary(const Request& request);
Json overview(const Request& request);
Json timeline(const Request& request);
Json write_export(const Request& request);

// tree_operations.cpp
Json flame(const Request& request);
Json rows(const Request& request);
Json listing(const Request& request);
Json hot_path(const Request& request);
Json node(const Request& request);
Json locate(const Request& request);

// function_operations.cpp
Json functions(const Request& request);
Json function(const Request& request);
Json resolve(const Request& request);
Json paths(const Request& request);
Json search(const Request& request);

// source_operations.cpp
Json lines(const Request& request);
Json source(const Request& request);
Json match_sources(const Request& request);
Json add_source(const Request& request);

}  // namespace truestack::operations
