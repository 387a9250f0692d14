# SPDX-License-Identifier: MPL-2.0

cmake_minimum_required(VERSION 3.25)
project(app C CXX)
find_package(alpaka REQUIRED)

file(CONFIGURE OUTPUT SHIFT.HIP CONTENT "#include \"${PROJECT_SOURCE_DIR}/shift.hip\"\n") # capitals count too
add_library(kernels STATIC scale.cu "${PROJECT_BINARY_DIR}/SHIFT.HIP")
target_compile_definitions(kernels PUBLIC FACTOR=3 [[TEXT="a\; b"]])
file(CONFIGURE OUTPUT elsewhere/CMakeLists.txt CONTENT "alpaka_use_cc(kernels)\n") # any folder may call it
add_subdirectory("${PROJECT_BINARY_DIR}/elsewhere" elsewhere)

add_executable(app main.cpp answer.c)
target_link_libraries(app PRIVATE kernels)
alpaka_use_cc(app)
