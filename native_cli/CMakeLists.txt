find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ARCHIVES REQUIRED libelf zlib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpython/*.cpp os/*.cpp sampler/*.cpp)
add_library(truestack_cli STATIC ${sources} commands/embedded_viewer.cpp)
target_include_directories(truestack_cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

set_source_files_properties(commands/embedded_viewer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(TRUESTACK_VIEWER)
  set_source_files_properties(commands/embedded_viewer.cpp PROPERTIES
    COMPILE_DEFINITIONS TRUESTACK_VIEWER="${TRUESTACK_VIEWER}"
    OBJECT_DEPENDS ${TRUESTACK_VIEWER})
endif()

# The commands only ask the engine and print, and fully optimising their libraries would double a build's time.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
list(FILTER commands EXCLUDE REGEX "/embedded_viewer[.]cpp$")
macro(add_commands_part name level pattern)
  set(part ${commands})
  list(FILTER part INCLUDE REGEX "${pattern}")
  list(REMOVE_ITEM commands ${part})
  add_library(commands_${name} OBJECT ${part})
  set_target_properties(commands_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(commands_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(commands_${name} PRIVATE TRUESTACK_VERSION="${PROJECT_VERSION}")
  target_compile_options(commands_${name} PRIVATE $<$<CONFIG:Release>:${level}>)
  target_link_libraries(commands_${name} PRIVATE truestack_engine CLI11::CLI11 fmt::fmt-header-only)
  target_sources(truestack_cli PRIVATE $<TARGET_OBJECTS:commands_${name}>)
endmacro()
add_commands_part(parsing -O0 "/command_[a-z]*[.]cpp$")
add_commands_part(sampling -O1 "/(record|record_status|dump)[.]cpp$")
add_commands_part(reading -O1 ".")

# Everything but the C library is linked statically, so that profcli can be copied to any machine.
list(REMOVE_ITEM ARCHIVES_STATIC_LIBRARIES pthread)
list(TRANSFORM ARCHIVES_STATIC_LIBRARIES REPLACE "(.+)" "-l:lib\\1.a")
target_link_libraries(truestack_cli PUBLIC
  truestack_engine fmt::fmt-header-only Threads::Threads ${ARCHIVES_STATIC_LIBRARIES})

add_executable(profcli main.cpp)
target_link_libraries(profcli PRIVATE truestack_cli)
target_link_options(profcli PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(profcli PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
