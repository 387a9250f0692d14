# SPDX-License-Identifier: MPL-2.0

# The pass that compiles barriers away: whole kernels, its remarks, and its steps on LLVM's IR.

if(NOT cpu IN_LIST alpaka_FLAVOURS)
    return()
endif()

alpaka_find_backend(threads REQUIRED)
alpaka_find_backend(simt REQUIRED)
get_property(plugin TARGET alpaka::simt PROPERTY ALPAKA_LOOPS_PLUGIN)
if(NOT plugin)
    alpaka_add_skipped_test(loops "the pass needs clang 19 or later, and its LLVM's headers" cpu loops)
    return()
endif()

add_library(loops-fibers OBJECT RandomRuns.cpp)
add_executable(loops loops.cpp Elsewhere.cpp RandomRuns.cpp)
foreach(target loops loops-fibers)
    target_link_libraries(${target} PRIVATE alpaka::threads alpaka::simt alpaka-warnings test-support)
endforeach()
target_compile_options(loops-fibers PRIVATE -UALPAKA_LOOPS -O0)
target_compile_options(loops PRIVATE -O2 -march=native)
target_link_libraries(loops PRIVATE loops-fibers)
add_test(NAME loops COMMAND loops)
set_tests_properties(loops PROPERTIES LABELS "cpu;loops" TIMEOUT 120)

add_executable(loops-text text.cpp)
target_link_libraries(loops-text PRIVATE alpaka::serial alpaka::rtc alpaka-warnings test-support)
add_test(NAME loops-text COMMAND loops-text)
set_tests_properties(
    loops-text PROPERTIES LABELS "cpu;loops" TIMEOUT 120 ENVIRONMENT "ALPAKA_RTC_CACHE_MIB=0;ALPAKA_RTC_CXX=")

_alpaka_find_llvm(llvmConfig unused)
execute_process(COMMAND "${llvmConfig}" --bindir OUTPUT_VARIABLE programs OUTPUT_STRIP_TRAILING_WHITESPACE)
find_program(fileCheck FileCheck PATHS "${programs}" "${programs}/../libexec/llvm" NO_DEFAULT_PATH NO_CACHE)
if(NOT fileCheck)
    alpaka_add_skipped_test(loops-ir "LLVM's FileCheck is not installed" cpu loops)
    return()
endif()

# Passes if what the command prints matches the comments in `file` that begin with `prefix`.
function(add_file_check name file prefix)
    add_test(
        NAME loops-${name}
        COMMAND bash -o pipefail -c [["${@:4}" 2>&1 | "$1" --check-prefix="$2" "$3"]]
            - "${fileCheck}" ${prefix} "${file}" ${ARGN})
    set_tests_properties(loops-${name} PROPERTIES LABELS "cpu;loops" TIMEOUT 120)
endfunction()

_alpaka_boost_include_dir(boostHeaders)
set(remarks "${CMAKE_CURRENT_SOURCE_DIR}/Remarks.cpp")
set(compile
    "${CMAKE_CXX_COMPILER}" -std=c++20 "-I${PROJECT_SOURCE_DIR}/include" "-I${boostHeaders}"
    -DALPAKA_ACC_CPU_SIMT_ENABLED -DALPAKA_LOOPS "-fpass-plugin=${plugin}" -Rpass=alpaka-loops -Rpass-missed=alpaka-loops
    -c "${remarks}" -o /dev/null)
add_file_check(remarks "${remarks}" CHECK ${compile} -O1 -g)
add_file_check(remarks-unoptimised "${remarks}" OFF ${compile} -O0)

# Each file names the passes to run.
file(GLOB files CONFIGURE_DEPENDS ir/*.ll)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    file(STRINGS "${file}" passes REGEX "^. PASSES: ")
    string(REGEX REPLACE ".* " "" passes "${passes}")
    add_file_check(
        ir-${name} "${file}" CHECK "${programs}/opt" "-load-pass-plugin=${plugin}" "-passes=${passes}"
        -pass-remarks-missed=alpaka-loops -S "${file}")
endforeach()
