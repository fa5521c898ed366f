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
  set(cold_sources ${sources})
  list(FILTER cold_sources INCLUDE REGEX "/(api|export)/|scalene|_matching|_traits|pstats_writer|call_counts|damage|sniff")
  set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Oz SKIP_UNITY_BUILD_INCLUSION ON)
else()
  find_package(nlohmann_json 3.10 REQUIRED)
  target_link_libraries(truestack_engine PUBLIC nlohmann_json::nlohmann_json)
  # Replies are small, and this code is most of the time that a build takes.
  list(FILTER sources INCLUDE REGEX "/api/")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()
