# SPDX-License-Identifier: MPL-2.0

include(Simd.cmake)

function(add_dependent_launch_tests compile)
    cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH toolkitFolder)
    find_program(alpaka_NVDISASM nvdisasm HINTS "${toolkitFolder}")
    if(NOT alpaka_NVDISASM OR CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.8)
        alpaka_add_skipped_test(dependent-launch "it needs nvdisasm, and CUDA 12.8 or later" cuda disassembly)
        return()
    endif()
    foreach(architecture sm_90 sm_100 sm_120)
        add_test(
            NAME dependent-launch-${architecture}
            COMMAND "${CMAKE_COMMAND}" "-DCOMPILE=${compile}"
                "-DNVDISASM=${alpaka_NVDISASM}" -DARCHITECTURE=${architecture}
                -P "${CMAKE_CURRENT_SOURCE_DIR}/DependentLaunch.cmake")
        set_tests_properties(dependent-launch-${architecture} PROPERTIES LABELS "cuda;disassembly")
    endforeach()
endfunction()

if(cuda IN_LIST alpaka_FLAVOURS AND CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    _alpaka_boost_include_dir(boostHeaders)
    set(compile "'${CMAKE_CUDA_COMPILER}' '-I${PROJECT_SOURCE_DIR}/include' '-I${boostHeaders}' -std=c++20")
    string(APPEND compile " --expt-relaxed-constexpr -DALPAKA_ACC_GPU_CUDA_ENABLED")
    add_dependent_launch_tests("${compile}")
    add_test(
        NAME teams-access-widely
        COMMAND "${CMAKE_COMMAND}" "-DCOMPILE=${compile}" -P "${CMAKE_CURRENT_SOURCE_DIR}/WideAccesses.cmake")
    add_test(
        NAME tiles-use-tensor-cores
        COMMAND "${CMAKE_COMMAND}" "-DCOMPILE=${compile}" -P "${CMAKE_CURRENT_SOURCE_DIR}/TensorCores.cmake")
    set_tests_properties(teams-access-widely tiles-use-tensor-cores PROPERTIES LABELS "cuda;disassembly")
endif()

if(NOT cpu IN_LIST alpaka_FLAVOURS)
    return()
elseif(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    alpaka_add_skipped_test(ranges-vectorise "it reads x86-64 assembly of a build without sanitizers" cpu)
    return()
endif()

# With -S the "object" is assembly.
function(add_vectorisation_test name source level)
    add_library(${name} OBJECT ${source})
    target_link_libraries(${name} PRIVATE alpaka::serial alpaka::threads alpaka-warnings)
    target_compile_options(${name} PRIVATE ${level} -S -Wno-unused-command-line-argument)
    add_test(
        NAME ${name}
        COMMAND "${CMAKE_COMMAND}" "-DASSEMBLY=$<TARGET_OBJECTS:${name}>" -P "${CMAKE_CURRENT_SOURCE_DIR}/Check.cmake")
    set_tests_properties(${name} PROPERTIES LABELS cpu)
endfunction()

add_vectorisation_test(ranges-vectorise Vectorised.cpp -O3)
add_vectorisation_test(forEach-vectorises ForEach.cpp -O2)
add_vectorisation_test(teams-vectorise Teams.cpp -O2)

# The checker is built without the options under test, which could blind it.
add_library(math-checker OBJECT MathResults.cpp)
target_link_libraries(math-checker PRIVATE alpaka::headers alpaka-warnings)
set_property(TARGET math-checker PROPERTY POSITION_INDEPENDENT_CODE ON)

function(add_math_test name options mayBeScalar)
    _alpaka_boost_include_dir(boostHeaders)
    add_test(
        NAME ${name}
        COMMAND "${CMAKE_COMMAND}" -DNAME=${name} "-DOPTIONS=${options}" "-DSCALAR=${mayBeScalar}"
            "-DCOMPILE='${CMAKE_CXX_COMPILER}' '-I${PROJECT_SOURCE_DIR}/include' '-I${boostHeaders}' -std=c++20"
            "-DCHECKER=${CMAKE_CXX_FLAGS} '$<TARGET_OBJECTS:math-checker>' -w"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/MathCheck.cmake")
    set_tests_properties(${name} PROPERTIES LABELS cpu SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

add_math_test(math-vectorises-sse2 "-O2" "Double")
add_math_test(math-vectorises-avx2 "-O2 -march=x86-64-v3" "(sin|cos)Double")

# g++ then takes <cmath>, of which glibc has had exp and log for vectors much longer than the others.
add_math_test(math-vectorises-fast-math "-O3 -march=x86-64-v3 -ffast-math" "^(exp[2m]|log[12]|tanh|erf|sin|cos)")
