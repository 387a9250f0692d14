# SPDX-License-Identifier: MPL-2.0

# Each example checks its own result, and so is a test too.

add_custom_target(examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    alpaka_add_checked_program(${name} SOURCES "${source}" LABELS example TARGETS targets)
    foreach(target IN LISTS targets)
        target_include_directories(${target} PRIVATE .)
        add_dependencies(examples ${target})
    endforeach()
endforeach()
