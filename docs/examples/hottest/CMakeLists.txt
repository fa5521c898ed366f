cmake_minimum_required(VERSION 3.22)
project(Hottest LANGUAGES CXX)

find_package(Truestack 0.1 REQUIRED)
add_executable(hottest hottest.cpp)
target_link_libraries(hottest PRIVATE Truestack::engine)
