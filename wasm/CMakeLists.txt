add_executable(engine bindings.cpp)
target_link_libraries(engine PRIVATE truestack_engine)
target_compile_options(engine PRIVATE -Oz)
target_link_options(engine PRIVATE
  -Os -msimd128 -fwasm-exceptions --bind --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=4MB -sTOTAL_STACK=1MB)
set_target_properties(engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
