# SPDX-License-Identifier: MPL-2.0

# cmake -DCOMPILE=<nvcc and its options> -P TensorCores.cmake
#
# Fails unless the kernels of Tiles.cpp have each architecture's instructions, and ptxas takes them as they are meant.

separate_arguments(command UNIX_COMMAND "${COMPILE}")
list(GET command 0 nvcc)

function(expect_instructions architecture)
    set(code -gencode arch=compute_${architecture},code=sm_${architecture})
    execute_process(
        COMMAND ${command} -x cu ${code} -ptx "${CMAKE_CURRENT_LIST_DIR}/Tiles.cpp" -o tiles.ptx
        COMMAND_ERROR_IS_FATAL ANY)
    file(READ tiles.ptx text)
    foreach(instruction IN LISTS ARGN)
        if(NOT text MATCHES "${instruction}")
            message(SEND_ERROR "The tiles for sm_${architecture} have no ${instruction}.")
        endif()
    endforeach()

    execute_process(COMMAND "${nvcc}" ${code} -cubin tiles.ptx -o tiles.cubin ERROR_VARIABLE log COMMAND_ERROR_IS_FATAL ANY)
    if(log MATCHES "Potential Performance Loss")
        message(SEND_ERROR "${log}")
    endif()
endfunction()

expect_instructions(
    90a m64n64k16.f32.f16 m64n64k16.f32.bf16 m64n64k32.s32.s8 m16n8k8.row.col.f64 cp.async.bulk.tensor.4d.shared
    cp.async.bulk.tensor.4d.global)
expect_instructions(
    80 m16n8k16.row.col.f32.f16 m16n8k16.row.col.f32.bf16 m16n8k32.row.col.s32.s8 m8n8k4.row.col.f64 ldmatrix cp.async.cg)
