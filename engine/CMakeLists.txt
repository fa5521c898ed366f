file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(truestack_engine STATIC ${sources})
target_include_directories(truestack_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
