file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# Fused multiply-adds would make native results differ from WebAssembly's in the last bit.
add_compile_options(-ffp-contract=off)

if(NOT EMSCRIPTEN)
  find_package(nlohmann_json 3.10 REQUIRED)
  add_library(truestack_engine STATIC ${sources})
  add_library(Truestack::engine ALIAS truestack_engine)
  set_target_properties(truestack_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON)
  target_include_directories(truestack_engine PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/truestack>)
  target_compile_features(truestack_engine PUBLIC cxx_std_20)
  target_link_libraries(truestack_engine PUBLIC nlohmann_json::nlohmann_json)
  return()
endif()

# The system's include folder would bring the host's C library with it, so the headers get one of their own.
find_path(NLOHMANN_INCLUDE nlohmann/json.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include /usr/local/include)
file(COPY ${NLOHMANN_INCLUDE}/nlohmann DESTINATION ${PROJECT_BINARY_DIR}/third_party)
include_directories(${CMAKE_CURRENT_SOURCE_DIR})
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/third_party)
add_compile_definitions(JSON_NO_IO)
add_library(truestack_engine INTERFACE)
target_include_directories(truestack_engine INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/third_party)

# The module is downloaded before the first picture, so only its hot code is built for speed.
macro(add_engine_part name level pattern)
  set(part ${sources})
  list(FILTER part INCLUDE REGEX "${pattern}")
  list(REMOVE_ITEM sources ${part})
  add_library(engine_${name} OBJECT ${part})
  target_compile_options(engine_${name} PRIVATE ${level})
  target_sources(truestack_engine INTERFACE $<TARGET_OBJECTS:engine_${name}>)
  add_dependencies(truestack_engine engine_${name})
endmacro()
add_engine_part(hot -O2 "/(speedscope_dialect|folded_reader|json_cursor|json_scanner|stack_table|path_tree|tree|filters|heaviest_paths)[.]cpp$")
# Emscripten turns inlining off at -Os, which would make the solver three times as slow.
add_engine_part(warm "-Os;-finline-functions"  "/engine/(analysis/graph|layout)/|/(decimal|text|trace_[a-z_]*|profrec_reader|marshal_parser|profile_builder|selection|view|breakdowns|function_order)[.]cpp$")
add_engine_part(cold -Oz ".")
