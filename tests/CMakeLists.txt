find_package(GTest REQUIRED)

# One test program for each folder that holds *_test.cpp files.
function(add_unit_tests name library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  target_include_directories(${name}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name}_tests PRIVATE TRUESTACK_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
  target_compile_options(${name}_tests PRIVATE -O0)  # they compile three times as fast
  target_link_libraries(${name}_tests PRIVATE ${library} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

add_unit_tests(engine truestack_engine)
add_unit_tests(native_cli truestack_cli)
