// SPDX-License-Identifier: MPL-2.0

#define GROUP 64
#define TILE 16

__kernel void axpy(const int n, const float alpha, const __global float4* restrict x, __global float4* restrict y)
{
    const int i = get_global_id(0);
    if(i < n / 4)
        y[i] += alpha * x[i];
}

// The same through vload4, which may not count on alignment.
__kernel void axpyLoads(const int n, const float alpha, const __global float* restrict x, __global float* restrict y)
{
    const int i = get_global_id(0);
    if(i < n / 4)
        vstore4(mad(alpha, vload4(i, x), vload4(i, y)), i, y);
}

inline float sumOfGroup(float mine, __local float* scratch)
{
    const int item = get_local_id(0);
    scratch[item] = mine;
    for(int half_ = get_local_size(0) / 2; half_ > 0; half_ >>= 1)
    {
        barrier(CLK_LOCAL_MEM_FENCE);
        if(item < half_)
            scratch[item] += scratch[item + half_];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return scratch[0];
}

// One sum for each work-group.
kernel void dotProduct(int n, global const float4* x, global const float4* y, global float* sums, local float* scratch)
{
    float sum = 0;
    for(int i = get_global_id(0); i < n / 4; i += get_global_size(0))
        sum += dot(x[i], y[i]);
    sum = sumOfGroup(sum, scratch);
    if(get_local_id(0) == 0)
        sums[get_group_id(0)] = sum;
}

// One work-group for each row.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void gemv(const int columns, const __global float* restrict a, const __global float* restrict x, __global float* y)
{
    __local float scratch[GROUP];
    a += get_group_id(0) * columns;
    float sum = 0.0f;
    #pragma unroll 4
    for(int column = get_local_id(0); column < columns; column += GROUP)
        sum = fma(a[column], x[column], sum);
    sum = sumOfGroup(sum, scratch);
    if(get_local_id(0) == 0)
        y[get_group_id(0)] = sum;
}

// The result is padded with zeros to whole tiles.
__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void transposePadded(const int rows, const int columns, const __global float* restrict in, __global float* restrict out)
{
    __local float tile[TILE][TILE + 1];
    const int2 item = (int2)(get_local_id(0), get_local_id(1));
    const int2 corner = (int2)(get_group_id(0), get_group_id(1)) * TILE;
    const int2 from = corner + item, to = corner.yx + item;
    tile[item.y][item.x] = all(from < (int2)(columns, rows)) ? in[mad24(from.y, columns, from.x)] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[mad24(to.y, (int) get_global_size(1), to.x)] = tile[item.x][item.y];
}
