# SPDX-License-Identifier: MPL-2.0

# What usage requirements cannot express: the language in which a consumer's sources are compiled, and dependencies
# found on first use. So when a directory ends, its targets are examined for links to alpaka.

# The current directory sees its own imported targets; the top one sees every target and every link.
function(_alpaka_schedule_consumers)
    foreach(directory "${CMAKE_CURRENT_BINARY_DIR}" "${CMAKE_BINARY_DIR}")
        cmake_language(DEFER DIRECTORY "${directory}" GET_CALL_IDS scheduled)
        if(NOT alpakaConsumers IN_LIST scheduled)
            cmake_language(DEFER DIRECTORY "${directory}" ID alpakaConsumers CALL _alpaka_prepare_directory .)
        endif()
    endforeach()
endfunction()

function(_alpaka_prepare_directory directory)
    get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_property(type TARGET ${target} PROPERTY TYPE)
        if(NOT type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
            _alpaka_prepare_target(${target})
        endif()
    endforeach()

    get_property(subdirectories DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
    foreach(subdirectory IN LISTS subdirectories)
        _alpaka_prepare_directory("${subdirectory}")
    endforeach()
endfunction()

function(_alpaka_prepare_target target)
    _alpaka_component_names(backends)
    get_property(gpuBackends TARGET ${target} PROPERTY ALPAKA_GPU_BACKEND)
    _alpaka_linked_components(${target} ANY mentioned)
    if(NOT mentioned AND NOT gpuBackends)
        return()
    endif()
    _alpaka_linked_components(${target} CERTAIN used)

    foreach(backend IN LISTS backends)
        if(backend IN_LIST mentioned)
            _alpaka_complete_backend(${backend} problem)
            if(problem AND backend IN_LIST used)
                message(FATAL_ERROR "Target \"${target}\" cannot be built. ${problem}")
            endif()
        endif()
    endforeach()

    if(rtc IN_LIST mentioned)
        _alpaka_link_gpu_compilers(${target} ${mentioned} ${gpuBackends})
    endif()

    list(FILTER used INCLUDE REGEX "^(cuda|hip)$")
    list(APPEND gpuBackends ${used})
    if(cuda IN_LIST gpuBackends AND hip IN_LIST gpuBackends)
        message(FATAL_ERROR
            "Target \"${target}\" uses both alpaka::cuda and alpaka::hip, but a source file has one GPU back end. "
            "Build a library for each, and link the back ends to them as PRIVATE.")
    elseif(gpuBackends)
        list(GET gpuBackends 0 backend)
        _alpaka_compile_for_gpu(${target} ${backend})
    endif()
    _alpaka_set_gpu_properties(${target})
endfunction()

# Lists each <name> for which `target` links alpaka::<name>, directly or through other targets. Generator expressions
# have no value yet: ANY looks inside them, and CERTAIN passes over them, and so over private links too.
function(_alpaka_linked_components target mode result)
    get_property(pending TARGET ${target} PROPERTY LINK_LIBRARIES)
    set(seen "")
    while(NOT "${pending}" STREQUAL "")
        if(mode STREQUAL "ANY")
            string(REGEX MATCHALL "[A-Za-z0-9_.+-]+(::[A-Za-z0-9_.+-]+)*" items "${pending}")
        else()
            string(REGEX REPLACE "\\$<BUILD_INTERFACE:([^<>]*)>" "\\1" items "${pending}")
            string(GENEX_STRIP "${items}" items)
        endif()
        set(pending "")
        foreach(item IN LISTS items)
            if(TARGET "${item}" AND NOT item IN_LIST seen)
                list(APPEND seen ${item})
                if(NOT item MATCHES "^alpaka::")
                    get_property(links TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
                    list(APPEND pending ${links})
                endif()
            endif()
        endforeach()
    endwhile()
    list(FILTER seen INCLUDE REGEX "^alpaka::")
    list(TRANSFORM seen REPLACE "^alpaka::" "")
    set(${result} "${seen}" PARENT_SCOPE)
endfunction()

# The cuda_std_20 feature is an error in directories that have not enabled CUDA, so set properties instead.
function(_alpaka_set_gpu_properties target)
    get_property(wanted TARGET alpaka::headers PROPERTY ALPAKA_STANDARD)
    foreach(language CUDA HIP)
        get_property(standard TARGET ${target} PROPERTY ${language}_STANDARD)
        if(NOT standard OR standard LESS wanted OR standard EQUAL 98)
            set_property(TARGET ${target} PROPERTY ${language}_STANDARD ${wanted})
        endif()
    endforeach()

    get_property(relocatable TARGET alpaka::headers PROPERTY ALPAKA_RELOCATABLE)
    if(NOT relocatable STREQUAL "DEFAULT")
        set_property(TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION ${relocatable})
    endif()
endfunction()

# Hands the target's C++ sources to the GPU compiler, apart from those that define ALPAKA_HOST_ONLY.
function(_alpaka_compile_for_gpu target backend)
    _alpaka_backend_language(${backend} language)
    get_property(targetDefinitions TARGET ${target} PROPERTY COMPILE_DEFINITIONS)
    get_property(binaryDir TARGET ${target} PROPERTY BINARY_DIR)
    get_property(directoryDefinitions DIRECTORY "${binaryDir}" PROPERTY COMPILE_DEFINITIONS)
    if(language STREQUAL "CXX" OR "${targetDefinitions};${directoryDefinitions}" MATCHES "ALPAKA_HOST_ONLY")
        return()
    endif()

    get_property(sources TARGET ${target} PROPERTY SOURCES)
    set(newSources "")
    foreach(source IN LISTS sources)
        if(source MATCHES "\\.(cpp|cxx|cc)$" AND NOT source MATCHES "\\$<")
            _alpaka_wrap_source(${target} ${backend} ${language} "${source}" source)
        endif()
        list(APPEND newSources "${source}")
    endforeach()
    set_property(TARGET ${target} PROPERTY SOURCES "${newSources}")
endfunction()

# A source file has one language per directory, yet one file may serve a program per back end. So the GPU compiler
# gets a file of its own that includes the source.
function(_alpaka_wrap_source target backend language source result)
    get_property(sourceDir TARGET ${target} PROPERTY SOURCE_DIR)
    get_property(binaryDir TARGET ${target} PROPERTY BINARY_DIR)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${sourceDir}" NORMALIZE OUTPUT_VARIABLE path)
    if(NOT EXISTS "${path}")
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${binaryDir}" NORMALIZE OUTPUT_VARIABLE path)
    endif()

    set(inherited COMPILE_DEFINITIONS COMPILE_FLAGS COMPILE_OPTIONS INCLUDE_DIRECTORIES OBJECT_DEPENDS)
    foreach(property IN LISTS inherited ITEMS LANGUAGE HEADER_FILE_ONLY)
        get_property(source_${property} SOURCE "${path}" TARGET_DIRECTORY ${target} PROPERTY ${property})
    endforeach()
    if(source_LANGUAGE MATCHES "CUDA|HIP" OR source_HEADER_FILE_ONLY
       OR source_COMPILE_DEFINITIONS MATCHES "ALPAKA_HOST_ONLY")
        return()
    endif()

    get_directory_property(enabled DIRECTORY "${binaryDir}" DEFINITION CMAKE_${language}_COMPILE_OBJECT)
    if(NOT enabled)
        message(FATAL_ERROR
            "Target \"${target}\" uses alpaka::${backend}, but the ${language} language is not enabled in its "
            "directory. Write find_package(alpaka REQUIRED COMPONENTS ${backend}), or after add_subdirectory or "
            "FetchContent write alpaka_find_backend(${backend} REQUIRED), in the top directory and outside any "
            "function.")
    endif()

    cmake_path(GET path FILENAME name)
    string(SHA1 pathHash "${path}")
    string(SUBSTRING ${pathHash} 0 8 pathHash)
    set(extension_CUDA cu)
    set(extension_HIP hip)
    set(wrapper "${binaryDir}/${target}.gpu/${pathHash}/${name}.${extension_${language}}")
    file(CONFIGURE OUTPUT "${wrapper}" CONTENT "#include \"@path@\"\n" @ONLY)

    list(APPEND source_OBJECT_DEPENDS "${path}")
    foreach(property IN LISTS inherited)
        set_property(SOURCE "${wrapper}" TARGET_DIRECTORY ${target} PROPERTY ${property} ${source_${property}})
    endforeach()
    set(${result} "${wrapper}" PARENT_SCOPE)
endfunction()
