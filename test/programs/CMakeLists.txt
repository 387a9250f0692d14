# SPDX-License-Identifier: MPL-2.0

# What a suite cannot test: the start and the end of a process, linking, and other compilers and modes.

# Runs the command as a test in which the library has nothing to report.
function(add_quiet_test name flavour)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(
        ${name} PROPERTIES
        LABELS "${flavour};program" SKIP_RETURN_CODE 77 TIMEOUT 60 FAIL_REGULAR_EXPRESSION "alpaka:")
endfunction()

function(add_lifecycle_tests flavour)
    alpaka_add_checked_program(lifecycle SOURCES lifecycle.cpp FLAVOURS ${flavour} LABELS program TARGETS program)
    set_tests_properties(${program} PROPERTIES FAIL_REGULAR_EXPRESSION "alpaka:")
    add_quiet_test(${program}-reset ${flavour} ${program} reset)
    if(flavour STREQUAL "sycl") # There, a kernel that throws ends the process; test/sycl covers that.
        return()
    endif()
    add_quiet_test(${program}-throw ${flavour} ${program} throw)
    # It prints the kernel's message, and after a trap each destructor reports the lost device.
    set_tests_properties(${program}-throw PROPERTIES FAIL_REGULAR_EXPRESSION "terminate called")
    if(NOT flavour STREQUAL "cpu")
        add_quiet_test(${program}-no-gpu ${flavour} ${program} no-gpu)
        set_tests_properties(${program}-no-gpu PROPERTIES ENVIRONMENT HIP_VISIBLE_DEVICES=-1)
    endif()
endfunction()

# The same two objects in one program, each as it is or as a shared library, in both orders. Unoptimised, so that the
# linker has to choose between their copies of each inline function.
function(add_linking_tests flavour)
    set(host linking-host-side-${flavour})
    set(device linking-device-side-${flavour})
    set(hostBackend alpaka::${flavour})
    set(deviceBackend alpaka::${flavour} alpaka::serial)
    if(flavour STREQUAL "cpu")
        set(hostBackend alpaka::headers)
        set(deviceBackend alpaka::serial)
    endif()
    add_library(${host} OBJECT linking/hostSide.cpp)
    target_compile_definitions(${host} PRIVATE ALPAKA_HOST_ONLY)
    target_link_libraries(${host} PRIVATE ${hostBackend} alpaka-warnings)
    add_library(${device} OBJECT linking/deviceSide.cpp)
    target_link_libraries(${device} PRIVATE ${deviceBackend} alpaka-warnings)

    foreach(side ${host} ${device})
        set_target_properties(
            ${side} PROPERTIES
            POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden
            HIP_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
        target_compile_options(${side} PRIVATE -O0)
        add_library(${side}-shared SHARED $<TARGET_OBJECTS:${side}>)
        target_link_libraries(${side}-shared PRIVATE alpaka-flavour-${flavour})
    endforeach()

    add_custom_target(linking-${flavour})
    set(host-object $<TARGET_OBJECTS:${host}>)
    set(device-object $<TARGET_OBJECTS:${device}>)
    set(host-library ${host}-shared)
    set(device-library ${device}-shared)
    foreach(way
            host-object+device-object device-object+host-object host-library+device-library
            device-library+host-library host-object+device-library device-object+host-library)
        set(program linking-${way}-${flavour})
        string(REPLACE + ";" sides ${way})
        add_executable(${program} $<TARGET_OBJECTS:linking-main>)
        add_dependencies(linking-${flavour} ${program})
        foreach(side IN LISTS sides)
            if(side MATCHES "object")
                target_sources(${program} PRIVATE ${${side}})
            else()
                target_link_libraries(${program} PRIVATE ${${side}})
            endif()
        endforeach()
        target_link_libraries(${program} PRIVATE alpaka-flavour-${flavour})
        add_quiet_test(${program} ${flavour} ${program})
        if(NOT flavour STREQUAL "cpu")
            add_quiet_test(${program}-no-gpu ${flavour} ${program} no-gpu)
            set_tests_properties(${program}-no-gpu PROPERTIES ENVIRONMENT "CUDA_VISIBLE_DEVICES=-1;HIP_VISIBLE_DEVICES=-1")
        endif()
    endforeach()
endfunction()

# Two libraries that hide nothing, so the loader offers each the other's inline functions. Each has its own runtime.
function(add_two_runtimes_test)
    if(NOT CMAKE_CUDA_ARCHITECTURES STREQUAL "native") # Only running them tells anything.
        alpaka_add_skipped_test(two-runtimes "it is built only for this machine's own GPU" cuda program)
        return()
    endif()
    foreach(number 1 2)
        add_library(runtime-${number} SHARED linking/runtime.gpu.cpp)
        target_link_libraries(runtime-${number} PRIVATE alpaka::cuda alpaka-warnings)
        target_compile_definitions(runtime-${number} PRIVATE LIBRARY=${number})
        target_compile_options(runtime-${number} PRIVATE -O0)
    endforeach()
    file(CONFIGURE OUTPUT TwoRuntimes.cpp CONTENT "template<int> void use();\nint main() { use<1>(); use<2>(); }\n")
    add_executable(two-runtimes "${CMAKE_CURRENT_BINARY_DIR}/TwoRuntimes.cpp")
    target_link_libraries(two-runtimes PRIVATE runtime-1 runtime-2)
    add_quiet_test(two-runtimes cuda two-runtimes)
endfunction()

function(add_globals_tests flavour)
    set(sources globals/main.cpp globals/other.cpp)
    alpaka_add_checked_program(globals PRECOMPILED SOURCES ${sources} FLAVOURS ${flavour} LABELS program)
    if(NOT flavour MATCHES "cuda|hip")
        return()
    endif()
    alpaka_add_checked_program(globals-rdc SOURCES ${sources} FLAVOURS ${flavour} LABELS program TARGETS program)
    set_property(TARGET ${program} PROPERTY CUDA_SEPARABLE_COMPILATION ON)
    target_compile_definitions(${program} PRIVATE RELOCATABLE_DEVICE_CODE)
    if(flavour STREQUAL "hip" AND NOT CMAKE_HIP_PLATFORM STREQUAL "nvidia")
        target_compile_options(${program} PRIVATE -fgpu-rdc)
        target_link_options(${program} PRIVATE -fgpu-rdc)
    endif()
endfunction()

# Given a .cpp file and no -x cu, nvcc is a host compiler that calls itself nvcc.
function(add_nvcc_as_host_compiler_test)
    set(source "${CMAKE_CURRENT_SOURCE_DIR}/oldHeaders.cpp")
    add_custom_command(
        OUTPUT nvcc-as-host-compiler
        COMMAND "${CMAKE_CUDA_COMPILER}" -std=c++20 -cudart=none -Xcompiler=-Wall,-Wextra,-Werror
            "-I$<JOIN:$<TARGET_PROPERTY:alpaka::headers,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
            -MD -MF nvcc-as-host-compiler.d "${source}" -o nvcc-as-host-compiler
        DEPENDS "${source}"
        DEPFILE nvcc-as-host-compiler.d
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(old-headers-nvcc ALL DEPENDS nvcc-as-host-compiler)
    add_quiet_test(old-headers-nvcc cuda "${CMAKE_CURRENT_BINARY_DIR}/nvcc-as-host-compiler")
endfunction()

function(add_stack_tests)
    add_executable(stacks stacks.cpp)
    target_link_libraries(stacks PRIVATE alpaka::threads alpaka-warnings)
    target_compile_options(stacks PRIVATE -O1 -g)
    foreach(scenario lazy crowd overflow)
        add_quiet_test(stacks-${scenario} cpu stacks ${scenario})
    endforeach()
endfunction()

# Optimised, since it matters what the compiler keeps in registers. Without clang's pass, which would see the spins.
function(add_spin_tests)
    add_executable(spins spins.cpp)
    target_link_libraries(spins PRIVATE alpaka::simt alpaka-warnings)
    target_compile_options(spins PRIVATE -O3 -UALPAKA_LOOPS)
    foreach(scenario turns computing stuck fork signals)
        add_quiet_test(spins-${scenario} cpu spins ${scenario})
    endforeach()
endfunction()

# Runs gdb with the further arguments, and expects `pattern` in a backtrace that is whole.
function(add_debugger_test name pattern)
    find_program(alpaka_GDB gdb)
    if(NOT alpaka_GDB)
        alpaka_add_skipped_test(${name} "gdb was not found" cpu program)
        return()
    endif()
    add_test(NAME ${name} COMMAND "${alpaka_GDB}" -nx -batch ${ARGN})
    set_tests_properties(
        ${name} PROPERTIES
        LABELS "cpu;program" TIMEOUT 60 SKIP_REGULAR_EXPRESSION "ptrace: Operation not permitted"
        PASS_REGULAR_EXPRESSION "${pattern}" FAIL_REGULAR_EXPRESSION " in [?][?] |corrupt")
endfunction()

# Only an NVIDIA GPU can tell which kernel a thread belongs to.
function(add_bounds_tests flavour)
    set(name bounds-${flavour})
    string(REPLACE cpu threads backend ${flavour})
    add_executable(${name} bounds.cpp)
    target_link_libraries(${name} PRIVATE alpaka::${backend} alpaka-warnings)
    target_compile_options(${name} PRIVATE $<$<STREQUAL:${flavour},cpu>:-g1>)
    set(loop ", in user::Clear at index \\(999\\)")
    set(graph "${loop}")
    set(plane ", in user::ClearSum at index \\(300, 699\\)")
    set(blocks ", in user::ClearInBlocks at block \\(9\\), thread \\(99\\)")
    set(teams ", in user::ClearInTeams at index \\(999\\)")
    if(flavour STREQUAL "cuda")
        set(teams ", in user::ClearInTeams at block \\([0-9]+\\), thread \\([0-9]+\\)")
    endif()
    foreach(scenario loop graph plane blocks teams)
        if(flavour STREQUAL "hip")
            set(${scenario} "[^\n]* at [^\n]*")
        endif()
        add_test(NAME ${name}-${scenario} COMMAND ${name} ${scenario})
        set_tests_properties(
            ${name}-${scenario} PROPERTIES
            LABELS "${flavour};program" SKIP_RETURN_CODE 77 TIMEOUT 60
            PASS_REGULAR_EXPRESSION "index 999 lies outside the extent 999 in dimension 0${${scenario}}\n")
    endforeach()
endfunction()

function(add_process_tests)
    add_executable(process process.cpp)
    target_link_libraries(process PRIVATE alpaka-flavour-cpu alpaka::serial alpaka::threads)
    target_compile_options(process PRIVATE -O0)

    # g++ marks symbols as unique, which alone keeps a library loaded. Without that, it builds one as clang does.
    add_library(plug-in MODULE plugIn.cpp)
    target_link_libraries(plug-in PRIVATE alpaka::threads alpaka-warnings)
    target_compile_options(plug-in PRIVATE -O0 $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)

    foreach(scenario fork load unload memory)
        add_quiet_test(process-${scenario} cpu process ${scenario})
        set_tests_properties(
            process-${scenario} PROPERTIES
            ENVIRONMENT "ALPAKA_NUM_THREADS=3;OMP_NUM_THREADS=3;PLUG_IN=$<TARGET_FILE:plug-in>")
    endforeach()
endfunction()

add_library(linking-main OBJECT linking/main.cpp)

foreach(flavour IN LISTS alpaka_FLAVOURS)
    add_lifecycle_tests(${flavour})
    add_globals_tests(${flavour})
endforeach()
foreach(flavour IN LISTS flavoursButSycl)
    add_linking_tests(${flavour})
    add_bounds_tests(${flavour})
endforeach()

if(cpu IN_LIST alpaka_FLAVOURS)
    if(CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        foreach(name stacks spins process)
            alpaka_add_skipped_test(${name} "it needs a native Linux build without sanitizers" cpu program)
        endforeach()
    else()
        add_stack_tests()
        add_spin_tests()
        add_debugger_test(
            stacks-backtrace "calledByKernel.*TrappingKernel.*::fiberMain" -ex "run trap" -ex backtrace $<TARGET_FILE:stacks>)
        add_debugger_test(
            bounds-debugger "#0 [^\n]*onOutOfBounds.*user::Clear::operator\\(\\)[^\n]*bounds.cpp:23"
            -ex "break alpaka::onOutOfBounds" -ex "run loop" -ex backtrace $<TARGET_FILE:bounds-cpu>)
        add_process_tests()
    endif()
endif()
alpaka_add_checked_program(macros SOURCES macros.cpp FLAVOURS cpu LABELS program)
alpaka_add_checked_program(old-headers SOURCES oldHeaders.cpp FLAVOURS cpu LABELS program)
if(cuda IN_LIST alpaka_FLAVOURS AND CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    add_nvcc_as_host_compiler_test()
    add_two_runtimes_test()
endif()
