cmake_minimum_required(VERSION 3.16)
project(total C CXX)
find_package(OpenMP 4.5 REQUIRED)

add_library(total STATIC total.c weights.c)
target_link_libraries(total PUBLIC OpenMP::OpenMP_C)

add_executable(from_c main.c)
target_link_libraries(from_c total)
install(TARGETS from_c DESTINATION bin)

# This one is linked by the C++ compiler, which learns our libraries from CMake's probes.
add_executable(from_cxx main.cpp)
target_link_libraries(from_cxx total)
