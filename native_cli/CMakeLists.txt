find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ARCHIVES REQUIRED libelf zlib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS commands/*.cpp cpython/*.cpp os/*.cpp sampler/*.cpp)
add_library(truestack_cli STATIC ${sources})
target_include_directories(truestack_cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(truestack_cli PRIVATE TRUESTACK_VERSION="${PROJECT_VERSION}")

if(TRUESTACK_VIEWER)
  set_source_files_properties(commands/embedded_viewer.cpp PROPERTIES
    COMPILE_DEFINITIONS TRUESTACK_VIEWER="${TRUESTACK_VIEWER}"
    OBJECT_DEPENDS ${TRUESTACK_VIEWER}
    SKIP_UNITY_BUILD_INCLUSION ON)
endif()
# Parsing arguments is never slow, and optimising CLI11 is.
set_source_files_properties(commands/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

# Everything but the C library is linked statically, so that profcli can be copied to any machine.
list(REMOVE_ITEM ARCHIVES_STATIC_LIBRARIES pthread)
list(TRANSFORM ARCHIVES_STATIC_LIBRARIES REPLACE "(.+)" "-l:lib\\1.a")
target_link_libraries(truestack_cli PUBLIC
  truestack_engine CLI11::CLI11 fmt::fmt-header-only Threads::Threads ${ARCHIVES_STATIC_LIBRARIES})

add_executable(profcli main.cpp)
target_link_libraries(profcli PRIVATE truestack_cli)
target_link_options(profcli PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(profcli PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
