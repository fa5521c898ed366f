file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(truestack_engine STATIC ${sources})
add_library(Truestack::engine ALIAS truestack_engine)
set_target_properties(truestack_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ${TRUESTACK_NATIVE})
target_include_directories(truestack_engine PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/truestack>)
target_compile_features(truestack_engine PUBLIC cxx_std_20)
# Fused multiply-adds would make native results differ from WebAssembly's in the last bit.
target_compile_options(truestack_engine PRIVATE -ffp-contract=off)

if(EMSCRIPTEN)
  # The system's include folder would bring the host's C library with it, so the headers get one of their own.
  find_path(NLOHMANN_INCLUDE nlohmann/json.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include /usr/local/include)
  file(COPY ${NLOHMANN_INCLUDE}/nlohmann DESTINATION ${PROJECT_BINARY_DIR}/third_party)
  target_include_directories(truestack_engine SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/third_party)
  target_compile_definitions(truestack_engine PUBLIC JSON_NO_IO)
  # The module is downloaded before the first picture: only the code that is hot is built for speed.
  set(hot "speedscope_dialect|folded_reader|json_cursor|json_scanner|stack_table|path_tree|/tree[.]|filters|heaviest")
  set(warm "/graph/|trace_|profrec_reader|marshal|profile_builder|selection|view|breakdowns|function_order|/base/|/layout/")
  foreach(source IN LISTS sources)
    if(NOT source MATCHES "${hot}")
      set(level -Oz)
      if(source MATCHES "${warm}")
        set(level -Os)
      endif()
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS ${level})
    endif()
  endforeach()
else()
  find_package(nlohmann_json 3.10 REQUIRED)
  target_link_libraries(truestack_engine PUBLIC nlohmann_json::nlohmann_json)
  # Replies are small, and this code is most of the time that a build takes.
  list(FILTER sources INCLUDE REGEX "/api/")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()
