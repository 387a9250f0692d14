# SPDX-License-Identifier: MPL-2.0

# The LLVM pass that compiles barriers away. A plugin works only in the clang whose headers it was built with, so the
# package has its sources, and a project builds them once, while it is configured.

# Gives the llvm-config that belongs to a clang of this version, or in `problem` why there is none.
function(_alpaka_find_llvm_of clang clangVersion result problem)
    file(REAL_PATH "${clang}" compiler)
    cmake_path(GET compiler PARENT_PATH programs)
    string(REGEX MATCH "^[0-9]+" major "${clangVersion}")
    find_program(config NAMES llvm-config-${major} llvm-config NAMES_PER_DIR HINTS "${programs}" NO_CACHE)
    execute_process(COMMAND "${config}" --version OUTPUT_VARIABLE version ERROR_QUIET)
    execute_process(COMMAND "${config}" --includedir OUTPUT_VARIABLE headers OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(version MATCHES "^${clangVersion}[^0-9]" AND EXISTS "${headers}/llvm/IR/Module.h")
        set(${result} "${config}" PARENT_SCOPE)
    else()
        set(${problem} "the headers of LLVM ${clangVersion} (llvm-${major}-dev)" PARENT_SCOPE)
    endif()
endfunction()

# The same for the C++ compiler.
macro(_alpaka_find_llvm result problem)
    _alpaka_cxx_is_hipcc(cxxIsHipcc)
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19 OR cxxIsHipcc)
        set(${problem} "clang 19 or later")
    else()
        _alpaka_find_llvm_of("${CMAKE_CXX_COMPILER}" "${CMAKE_CXX_COMPILER_VERSION}" ${result} ${problem})
    endif()
endmacro()

# The project's own flags are left out, since the plugin runs inside the compiler. It takes LLVM's symbols from there.
function(_alpaka_compile_loops plugin sources llvmConfig problem)
    message(STATUS "alpaka: building the pass that compiles barriers away")
    execute_process(COMMAND "${llvmConfig}" --includedir OUTPUT_VARIABLE headers OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
    file(WRITE "${plugin}.cpp" ${sources})
    execute_process(
        COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -O1 -DNDEBUG -fno-exceptions -fno-rtti -fPIC -shared
            -isystem "${headers}" "${plugin}.cpp" -o "${plugin}.new"
        RESULT_VARIABLE failed ERROR_FILE "${plugin}.log")
    if(NOT failed)
        execute_process(
            COMMAND "${CMAKE_CXX_COMPILER}" "-fpass-plugin=${plugin}.new" -x c++ -c /dev/null -o /dev/null
            RESULT_VARIABLE failed ERROR_FILE "${plugin}.log")
    endif()
    if(failed)
        set(${problem} "a clang that can build and load the pass (see ${plugin}.log)" PARENT_SCOPE)
    else()
        file(RENAME "${plugin}.new" "${plugin}")
    endif()
endfunction()

# Gives the path of the plugin, or in `problem` what it needs. The name changes with the sources and the compiler, and
# so every kernel is then compiled again.
function(_alpaka_build_loops result problem)
    set(needed "")
    _alpaka_find_llvm(llvmConfig needed)
    if(NOT needed)
        get_property(folder GLOBAL PROPERTY ALPAKA_LOOPS_SOURCES)
        file(GLOB sources "${folder}/*.?pp")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
        execute_process(COMMAND "${CMAKE_COMMAND}" -E cat ${sources} OUTPUT_VARIABLE text)
        execute_process(COMMAND "${CMAKE_CXX_COMPILER}" --version OUTPUT_VARIABLE compiler)
        string(MD5 digest "${compiler}${text}")
        set(plugin "${alpaka_LOOPS_DIR}/alpaka-loops-${digest}.so")

        file(LOCK "${plugin}.lock" GUARD FUNCTION)
        if(NOT EXISTS "${plugin}")
            _alpaka_compile_loops("${plugin}" "${sources}" "${llvmConfig}" needed)
        endif()
    endif()
    set(${result} "${plugin}" PARENT_SCOPE)
    set(${problem} "${needed}" PARENT_SCOPE)
endfunction()

# Gives the plugin for a target, or nothing. Where the project has asked for it, `missing` then says what it needs.
function(_alpaka_loops_for target result missing)
    set(${result} "" PARENT_SCOPE)
    set(${missing} "" PARENT_SCOPE)
    _alpaka_read_switch(alpaka_LOOPS wanted)
    if(wanted STREQUAL "OFF")
        return()
    endif()

    _alpaka_build_loops(plugin needed)
    if(NOT needed)
        set(${result} "${plugin}" PARENT_SCOPE)
    elseif(wanted STREQUAL "ON")
        set(${missing} "${needed}, since alpaka_LOOPS is on" PARENT_SCOPE)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        message(STATUS "alpaka: barriers of ${target} use fibers. The pass that compiles them away needs ${needed}.")
    endif()
endfunction()

function(_alpaka_link_loops target missing)
    _alpaka_loops_for(${target} plugin needed)
    if(needed)
        set(${missing} "${needed}" PARENT_SCOPE)
    elseif(plugin)
        set(isClang "$<COMPILE_LANG_AND_ID:CXX,Clang>")
        target_compile_options(${target} INTERFACE "$<${isClang}:-fpass-plugin=${plugin}>")
        target_compile_definitions(${target} INTERFACE "$<${isClang}:ALPAKA_LOOPS=1>")
        set_property(TARGET ${target} PROPERTY ALPAKA_LOOPS_PLUGIN "${plugin}")
    endif()
endfunction()

# The compiler goes by its real path, since a link such as /usr/bin/clang++ may come to lead to another version.
function(_alpaka_link_rtc_loops target missing)
    _alpaka_loops_for(${target} plugin needed)
    if(needed)
        set(${missing} "${needed}" PARENT_SCOPE)
    elseif(plugin)
        file(REAL_PATH "${CMAKE_CXX_COMPILER}" compiler)
        target_compile_definitions(${target} INTERFACE
            "ALPAKA_DETAIL_RTC_LOOPS_PLUGIN=\"${plugin}\"" "ALPAKA_DETAIL_RTC_LOOPS_CXX=\"${compiler}\"")
    endif()
endfunction()
