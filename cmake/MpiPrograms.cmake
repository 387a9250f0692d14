# SPDX-License-Identifier: MPL-2.0

# How the project builds and runs its own programs of several ranks.

alpaka_find_backend(mpi)
if(alpaka_mpi_FOUND AND NOT MPIEXEC_EXECUTABLE)
    set(alpaka_mpi_NOT_FOUND_MESSAGE "mpiexec was not found")
endif()

# alpaka_add_mpi_program(<name> <source> <flavour> [RANKS <count>...] [LABELS <label>...])
#
# Builds <name>-<flavour>, and makes it a test on each number of ranks. Without MPI it adds a skipped test instead.
function(alpaka_add_mpi_program name source flavour)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "RANKS;LABELS")
    set(target ${name}-${flavour})
    if(alpaka_mpi_NOT_FOUND_MESSAGE)
        alpaka_add_skipped_test(${target} "${alpaka_mpi_NOT_FOUND_MESSAGE}" ${flavour} mpi ${arg_LABELS})
        return()
    endif()
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE alpaka-flavour-${flavour} alpaka::mpi)
    foreach(ranks IN LISTS arg_RANKS)
        alpaka_add_mpi_test(${target}-${ranks} "${flavour};${arg_LABELS}" ${ranks} ${target})
    endforeach()
endfunction()

# alpaka_add_mpi_test(<name> <labels> <ranks> <target> [<argument>...] [CHECKED_BY <word>...])
#
# Runs a target on this machine alone, over shared memory, however few cores it has. The ranks may use any core.
# The words of CHECKED_BY precede the command.
function(alpaka_add_mpi_test name labels ranks target)
    cmake_parse_arguments(PARSE_ARGV 4 arg "" "" CHECKED_BY)
    add_test(
        NAME ${name}
        COMMAND ${arg_CHECKED_BY} "${MPIEXEC_EXECUTABLE}" -host localhost:${ranks} -n ${ranks} $<TARGET_FILE:${target}>
            ${arg_UNPARSED_ARGUMENTS})
    set(openMpi
        OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
        OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
        OMPI_MCA_odls_base_sigkill_timeout=0)
    # Only the slow unwinder gets from Open MPI's plug-ins, which are unloaded by then, to a library with a name.
    set(leaks "LSAN_OPTIONS=suppressions='${PROJECT_SOURCE_DIR}/test/support/openmpi.lsan':fast_unwind_on_malloc=0")
    set_tests_properties(
        ${name} PROPERTIES
        LABELS "${labels};mpi" ENVIRONMENT "${openMpi};${leaks}" RESOURCE_LOCK mpi SKIP_RETURN_CODE 77 TIMEOUT 180)
endfunction()
