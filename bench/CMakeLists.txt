find_package(benchmark REQUIRED)

add_executable(engine_bench engine/engine_bench.cpp)
target_link_libraries(engine_bench PRIVATE truestack_engine benchmark::benchmark)
