// SPDX-License-Identifier: MPL-2.0

#pragma once

//! Calls `X(name, nameInHip, property)` for each attribute of a device.
#define ALPAKA_DETAIL_CUDA_ATTRIBUTES(X) \
    X(MaxThreadsPerBlock, MaxThreadsPerBlock, maxThreadsPerBlock) \
    X(MaxBlockDimX, MaxBlockDimX, maxThreadsDim[0]) \
    X(MaxBlockDimY, MaxBlockDimY, maxThreadsDim[1]) \
    X(MaxBlockDimZ, MaxBlockDimZ, maxThreadsDim[2]) \
    X(MaxGridDimX, MaxGridDimX, maxGridSize[0]) \
    X(MaxGridDimY, MaxGridDimY, maxGridSize[1]) \
    X(MaxGridDimZ, MaxGridDimZ, maxGridSize[2]) \
    X(MaxSharedMemoryPerBlock, MaxSharedMemoryPerBlock, sharedMemPerBlock) \
    X(MaxSharedMemoryPerBlockOptin, SharedMemPerBlockOptin, sharedMemPerBlockOptin) \
    X(MaxSharedMemoryPerMultiprocessor, MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor) \
    X(ReservedSharedMemoryPerBlock, ReservedSharedMemPerBlock, reservedSharedMemPerBlock) \
    X(TotalConstantMemory, TotalConstantMemory, totalConstMem) \
    X(WarpSize, WarpSize, warpSize) \
    X(MaxPitch, MaxPitch, memPitch) \
    X(MaxRegistersPerBlock, MaxRegistersPerBlock, regsPerBlock) \
    X(MaxRegistersPerMultiprocessor, MaxRegistersPerMultiprocessor, regsPerMultiprocessor) \
    X(ClockRate, ClockRate, clockRate) \
    X(MemoryClockRate, MemoryClockRate, memoryClockRate) \
    X(GlobalMemoryBusWidth, MemoryBusWidth, memoryBusWidth) \
    X(L2CacheSize, L2CacheSize, l2CacheSize) \
    X(MultiProcessorCount, MultiprocessorCount, multiProcessorCount) \
    X(MaxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor) \
    X(MaxBlocksPerMultiprocessor, MaxBlocksPerMultiProcessor, maxBlocksPerMultiProcessor) \
    X(ComputeCapabilityMajor, ComputeCapabilityMajor, major) \
    X(ComputeCapabilityMinor, ComputeCapabilityMinor, minor) \
    X(ComputeMode, ComputeMode, computeMode) \
    X(KernelExecTimeout, KernelExecTimeout, kernelExecTimeoutEnabled) \
    X(Integrated, Integrated, integrated) \
    X(IsMultiGpuBoard, IsMultiGpuBoard, isMultiGpuBoard) \
    X(EccEnabled, EccEnabled, ECCEnabled) \
    X(TccDriver, TccDriver, tccDriver) \
    X(PciBusId, PciBusId, pciBusID) \
    X(PciDeviceId, PciDeviceId, pciDeviceID) \
    X(PciDomainId, PciDomainID, pciDomainID) \
    X(GpuOverlap, DeviceOverlap, deviceOverlap) \
    X(AsyncEngineCount, AsyncEngineCount, asyncEngineCount) \
    X(ConcurrentKernels, ConcurrentKernels, concurrentKernels) \
    X(StreamPrioritiesSupported, StreamPrioritiesSupported, streamPrioritiesSupported) \
    X(ComputePreemptionSupported, ComputePreemptionSupported, computePreemptionSupported) \
    X(CooperativeLaunch, CooperativeLaunch, cooperativeLaunch) \
    X(CooperativeMultiDeviceLaunch, CooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch) \
    X(UnifiedAddressing, UnifiedAddressing, unifiedAddressing) \
    X(CanMapHostMemory, CanMapHostMemory, canMapHostMemory) \
    X(HostRegisterSupported, HostRegisterSupported, hostRegisterSupported) \
    X(CanUseHostPointerForRegisteredMem, CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem) \
    X(HostNativeAtomicSupported, HostNativeAtomicSupported, hostNativeAtomicSupported) \
    X(ManagedMemory, ManagedMemory, managedMemory) \
    X(ConcurrentManagedAccess, ConcurrentManagedAccess, concurrentManagedAccess) \
    X(PageableMemoryAccess, PageableMemoryAccess, pageableMemoryAccess) \
    X(MemoryPoolsSupported, MemoryPoolsSupported, memoryPoolsSupported) \
    X(SingleToDoublePrecisionPerfRatio, SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio) \
    X(TextureAlignment, TextureAlignment, textureAlignment) \
    X(TexturePitchAlignment, TexturePitchAlignment, texturePitchAlignment) \
    X(SurfaceAlignment, SurfaceAlignment, surfaceAlignment) \
    X(MaxTexture1DWidth, MaxTexture1DWidth, maxTexture1D) \
    X(MaxTexture1DLinearWidth, MaxTexture1DLinear, maxTexture1DLinear) \
    X(MaxTexture2DWidth, MaxTexture2DWidth, maxTexture2D[0]) \
    X(MaxTexture2DHeight, MaxTexture2DHeight, maxTexture2D[1]) \
    X(MaxTexture3DWidth, MaxTexture3DWidth, maxTexture3D[0]) \
    X(MaxTexture3DHeight, MaxTexture3DHeight, maxTexture3D[1]) \
    X(MaxTexture3DDepth, MaxTexture3DDepth, maxTexture3D[2]) \
    X(MaxTextureCubemapWidth, MaxTextureCubemap, maxTextureCubemap)

enum cudaDeviceAttr
{
#define ALPAKA_DETAIL_ENUMERATOR(Name, HipName, property) cudaDevAttr##Name,
    ALPAKA_DETAIL_CUDA_ATTRIBUTES(ALPAKA_DETAIL_ENUMERATOR)
#undef ALPAKA_DETAIL_ENUMERATOR
};
