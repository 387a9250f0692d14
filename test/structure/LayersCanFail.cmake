# SPDX-License-Identifier: MPL-2.0

# cmake -DWORK=<scratch folder> -P LayersCanFail.cmake
#
# Plants one fault at a time in a small, sound tree, and expects Layers.cmake to name it.

cmake_minimum_required(VERSION 3.25)

# Checks the sound tree with `text` written to `header`. An empty `complaint` expects a pass.
function(expect header text complaint)
    file(REMOVE_RECURSE "${WORK}")
    foreach(sound version core/A vec/A api/kernel/A api/host/A backend/contract/A backend/cpu/A backend/gpu/A alpaka)
        file(WRITE "${WORK}/include/alpaka/${sound}.hpp" "")
    endforeach()
    file(WRITE "${WORK}/include/alpaka/backend/All.hpp" "#include <alpaka/backend/gpu/A.hpp>\n")
    file(WRITE "${WORK}/compat/alpaka/vec/Old.hpp" "")
    file(WRITE "${WORK}/include/alpaka/${header}" "${text}\n")

    execute_process(
        COMMAND "${CMAKE_COMMAND}" "-DROOT=${WORK}" -P "${CMAKE_CURRENT_LIST_DIR}/Layers.cmake"
        RESULT_VARIABLE failed
        ERROR_VARIABLE output)
    if(complaint AND NOT (failed AND output MATCHES "${header} .*${complaint}"))
        message(SEND_ERROR "\"${text}\" in ${header} did not raise \"${complaint}\":\n${output}")
    elseif(failed AND NOT complaint)
        message(SEND_ERROR "\"${text}\" in ${header} was refused:\n${output}")
    endif()
endfunction()

expect(core/B.hpp "#include <alpaka/version.hpp>" "")
expect(api/host/B.hpp "#include <alpaka/api/kernel/A.hpp>" "")
expect(backend/cpu/B.hpp "#ifdef ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED" "")
expect(parallel/B.hpp "#include <alpaka/backend/contract/A.hpp>\n#include <alpaka/backend/All.hpp>" "")
expect(parallel/B.hpp "// A comment may say TagCpuSerial." "")

expect(core/B.hpp "#include <alpaka/vec/A.hpp>" "higher layer")
expect(vec/B.inl "#    include \"../api/kernel/A.hpp\"" "higher layer")
expect(api/kernel/B.hpp "#include <alpaka/api/host/A.hpp>" "higher layer")
expect(api/host/B.hpp "#include <alpaka/backend/cpu/A.hpp>" "higher layer")
expect(backend/cpu/B.hpp "#include <alpaka/alpaka.hpp>" "higher layer")
expect(backend/cpu/B.hpp "#include <alpaka/backend/gpu/A.hpp>" "other kind")
expect(backend/gpu/B.hpp "#include <alpaka/backend/cpu/A.hpp>" "other kind")
expect(dialect/engine/Gpu.hpp "#include <alpaka/backend/cpu/A.hpp>" "other kind")
expect(backend/cpu/B.hpp "#include <alpaka/backend/All.hpp>" "other kind")
expect(api/host/B.hpp "#include <alpaka/vec/Old.hpp>" "not under include")
expect(api/host/B.hpp "#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED" "outside the back ends")
expect(backend/contract/B.hpp "#include <alpaka/backend/All.hpp>" "higher layer")
expect(parallel/B.hpp "#include <alpaka/backend/cpu/A.hpp>" "bypassing the contract")
expect(mpi/B.hpp "#include <alpaka/backend/gpu/A.hpp>" "bypassing the contract")
expect(parallel/B.hpp "queue.m_spQueueImpl->drain()" "bypassing the contract")
expect(parallel/B.hpp "cpu::usableCores()" "bypassing the contract")
expect(mpi/B.hpp "gpu::stateOf(device)" "bypassing the contract")
expect(mpi/B.hpp "isSame<T, TagGpuCudaRt>" "bypassing the contract")
expect(simd/B.hpp "DevHipRt device" "bypassing the contract")
expect(stray/B.hpp "" "no layer")
expect(vec/Old.hpp "" "under compat too")
