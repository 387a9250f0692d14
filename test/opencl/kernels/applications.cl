// SPDX-License-Identifier: MPL-2.0

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

__kernel void attract(int n, __global const float4* restrict bodies, __global float4* restrict pulls, __local float4* near)
{
    const float3 here = bodies[get_global_id(0)].xyz;
    const int size = get_local_size(0);
    float3 pull = 0.0f;
    for(int first = 0; first < n; first += size)
    {
        near[get_local_id(0)] = bodies[first + get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll 8
        for(int i = 0; i < size; ++i)
        {
            const float3 away = near[i].xyz - here;
            const float inverse = native_rsqrt(dot(away, away) + 0.5f);
            pull += near[i].w * inverse * inverse * inverse * away;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    pulls[get_global_id(0)] = (float4)(pull, 0.0f);
}

__kernel void histogram(__global const uchar4* pixels, volatile __global uint* counts)
{
    __local uint bins[256];
    for(uint i = get_local_id(0); i < 256; i += get_local_size(0))
        bins[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint4 pixel = convert_uint4(pixels[get_global_id(0)]);
    atomic_inc(&bins[(pixel.x + 2 * pixel.y + pixel.z) >> 2]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for(uint i = get_local_id(0); i < 256; i += get_local_size(0))
        atomic_add(counts + i, bins[i]);
}

// Every result is the same in any order.
__kernel void tally(__global const int* in, __global int* words, __global long* longs)
{
    const int i = get_global_id(0), value = in[i];
    atomic_sub(words, value & 255), atomic_dec(words + 1), atomic_min(words + 2, value), atomic_max(words + 3, value);
    atomic_min((__global uint*) words + 4, (uint) value), atomic_xor(words + 5, value);
    atomic_or(words + 6, 1 << (value & 15)), atomic_and(words + 7, ~(1 << (value & 15)));
    for(int seen = 0, expected = 1; seen != expected;)
        expected = seen, seen = atomic_cmpxchg(words + 8, expected, expected ^ value);
    atomic_xchg(words + 9, 7), atomic_xchg((__global float*) words + 10, 2.5f);
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    atom_add(longs, (long) value), atom_min(longs + 1, value * 4096L), atom_max(longs + 2, value * 4096L);
    atom_inc(longs + 3), atom_max((__global ulong*) longs + 4, (ulong) value);
}

__kernel void scan(__global const uint* in, __global uint* out, __local uint* front, __local uint* back)
{
    const size_t item = get_local_id(0);
    front[item] = in[get_global_id(0)];
    for(size_t reach = 1; reach < get_local_size(0); reach *= 2)
    {
        barrier(CLK_LOCAL_MEM_FENCE);
        back[item] = front[item] + (item >= reach ? front[item - reach] : 0);
        __local uint* const swap = front;
        front = back, back = swap;
    }
    out[get_global_id(0)] = front[item];
}

// PoCL 5.0 cannot link its own.
#ifndef __ALPAKA__
#undef wait_group_events
#define wait_group_events(count, events) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

__kernel void sortGroups(__global int* keys, __local int* staged)
{
    const uint item = get_local_id(0), size = get_local_size(0);
    event_t arrival = async_work_group_copy(staged, keys + get_group_id(0) * size, size, 0);
    wait_group_events(1, &arrival);
    for(uint run = 2; run <= size; run <<= 1)
        for(uint distance = run >> 1; distance; distance >>= 1)
        {
            const int2 pair = (int2)(staged[item], staged[item ^ distance]);
            barrier(CLK_LOCAL_MEM_FENCE);
            staged[item] = select(max(pair.s0, pair.s1), min(pair.lo, pair.hi), !(item & run) == !(item & distance));
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    arrival = async_work_group_strided_copy(keys + get_group_id(0) * size, staged, size / 2, 2, 0);
    wait_group_events(1, &arrival);
}

__constant float weights[][3] = {{1, 2, 1}, 2, 4, 2, [2] = {1, 2, 1}};

__kernel void sharpen(__global const uchar* in, __global uchar* out)
{
    const int2 size = (int2)(get_global_size(0), get_global_size(1)), at = (int2)(get_global_id(0), get_global_id(1));
    float3 blurred = 0;
    for(int i = 0; i < 9; ++i)
    {
        const int2 from = clamp(at + (int2)(i % 3, i / 3) - 1, (int2) 0, size - 1);
        blurred += weights[i / 3][i % 3] / 16 * convert_float3(vload3(from.y * size.x + from.x, in));
    }
    const int index = at.y * size.x + at.x;
    vstore3(convert_uchar3_sat_rte(2 * convert_float3(vload3(index, in)) - blurred), index, out);
}

__kernel void escapeTimes(__global int4* out)
{
    #pragma OPENCL FP_CONTRACT OFF
    const double4 x0 = (get_global_id(0) * 4 + (double4)(0, 1, 2, 3)) / 48 - 2, y0 = get_global_id(1) / 16.0;
    double4 x = 0, y = 0;
    long4 times = 0, isIn = -1;
    for(int turn = 0; turn < 12 && any(isIn); ++turn)
    {
        const double4 next = x * x - y * y + x0;
        y = isIn ? 2 * x * y + y0 : y;
        x = isIn ? next : x;
        times -= isIn &= x * x + y * y < 4.1;
    }
    out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = convert_int4(times);
}

// Halves as a storage format, in every rounding.
__kernel void compress(__global const float4* in, __global half* out)
{
    const size_t i = get_global_id(0);
    const float4 value = in[i];
    vstore_half4(value, 6 * i, out), vstore_half4_rtz(value, 6 * i + 1, out);
    vstorea_half4_rtp(value, 6 * i + 2, out), vstore_half4_rtn(value, 6 * i + 3, out);
    vstorea_half3(vloada_half3(6 * i, out).zyx * 0.25f, 6 * i + 4, out);
    vstore_half(vload_half(24 * i + 5, out) + 1.0f, 24 * i + 20, out);
    vstore_half2(convert_double2(vload_half2(12 * i + 3, out)) / 3, 12 * i + 11, out);
}

// Each work-item reports its place, with the dimension known only at run time.
__kernel void places(uint dimensions, __global ulong8* out)
{
    out += ((get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)) * 3;
    for(uint d = 0; d < dimensions; ++d)
        out[d] = (ulong8)(get_global_id(d), get_local_id(d), get_group_id(d), get_global_size(d), get_local_size(d),
                          get_num_groups(d), get_global_offset(d), get_work_dim());
}
