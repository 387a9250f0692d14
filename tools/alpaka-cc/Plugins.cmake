# SPDX-License-Identifier: MPL-2.0

# The clang behind alpaka-cc, and the plugins that run in it. Whatever compiles the project, that clang builds them.

# Gives the real path of that clang and its llvm-config, or says in `problem` what is missing.
function(find_clang result llvmConfig problem)
    set(names clang++-19 clang++-20 clang++-21 clang++-22 clang++)
    _alpaka_find_llvm(configOfCompiler unused)
    if(configOfCompiler)
        set(names "${CMAKE_CXX_COMPILER}")
    endif()
    find_program(alpaka_CC_CLANG NAMES ${names} DOC "The clang that alpaka-cc runs")
    execute_process(
        COMMAND "${alpaka_CC_CLANG}" -dumpversion OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)

    set(needed "")
    if(NOT version OR version VERSION_LESS 19)
        set(needed "clang 19 or later with its LLVM's headers (clang-19 and llvm-19-dev), or alpaka_CC_CLANG")
    else()
        _alpaka_find_llvm_of("${alpaka_CC_CLANG}" "${version}" config needed)
    endif()
    if(needed)
        set(${problem} "${needed}" PARENT_SCOPE)
        return()
    endif()
    file(REAL_PATH "${alpaka_CC_CLANG}" real)
    set(${result} "${real}" PARENT_SCOPE)
    set(${llvmConfig} "${config}" PARENT_SCOPE)
endfunction()

# add_plugin(<name> <source>...) builds <name>.so as one file, since LLVM's headers take most of the time. The project's
# own flags are left out, as the plugin runs inside the compiler. It takes LLVM's symbols from there.
function(add_plugin name)
    execute_process(COMMAND "${llvmConfig}" --includedir OUTPUT_VARIABLE headers OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"" OUTPUT_VARIABLE lines)
    list(JOIN lines "\n" text)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT "${text}\n" @ONLY)
    add_custom_command(
        OUTPUT "${libraries}/${name}.so"
        COMMAND "${clang}" --driver-mode=g++ -std=c++20 -DNDEBUG -fno-exceptions -fno-rtti -fvisibility=hidden -fPIC
            -shared -isystem "${headers}" -MD -MF "${source}.d" "${source}" -o "${libraries}/${name}.so"
        DEPENDS "${source}" "${clang}"
        DEPFILE "${source}.d"
        COMMENT "Building alpaka-cc's plugin ${name}.so"
        VERBATIM)
endfunction()
