// SPDX-License-Identifier: MPL-2.0

// C = alpha * A * B + beta * C, for row-major A (m x k), B (k x n) and C (m x n), tiled in local memory and registers.
//
//   -DPRECISION=32, 64   float or double
//   -DCOMPLEX=0, 1       an element, and alpha and beta, are then a float2 or a double2
//   -DTILE_M, -DTILE_N   the rows and columns of C that a work-group computes
//   -DTILE_K             the depth that it holds in local memory at a time
//   -DWORK_M, -DWORK_N   the rows and columns that a work-item computes
//   -DWIDTH=1 ... 16     the elements in a vector: 1, 2, 4, 8 or 16
//
// WIDTH must divide WORK_N and TILE_K; WORK_M must divide TILE_M, and WORK_N TILE_N. Otherwise it does not compile.
//
// Launch gemm(int m, int n, int k, alpha, a, b, beta, c) with
//   work-groups of  x = TILE_N / WORK_N,  y = TILE_M / WORK_M  work-items, and
//   x = n / TILE_N,  y = m / TILE_M  work-groups.
// m, n and k must be multiples of TILE_M, TILE_N and TILE_K.

#ifndef PRECISION
#define PRECISION 32
#endif
#ifndef COMPLEX
#define COMPLEX 0
#endif
#ifndef TILE_M
#define TILE_M 128
#endif
#ifndef TILE_N
#define TILE_N 128
#endif
#ifndef TILE_K
#define TILE_K 8
#endif
#ifndef WORK_M
#define WORK_M 8
#endif
#ifndef WORK_N
#define WORK_N 8
#endif
#ifndef WIDTH
#define WIDTH 4
#endif

#if TILE_M % WORK_M || TILE_N % WORK_N || WORK_N % WIDTH || TILE_K % WIDTH
#error the tile sizes do not divide each other
#endif

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

#if PRECISION == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#else
#define REAL float
#endif

#if COMPLEX
typedef JOIN(REAL, 2) element;
typedef struct { element at[WIDTH]; } vector;

inline element times(element a, element b)
{
    return a.x * b + (element)(-a.y, a.y) * b.yx;
}

inline vector addScaled(vector sum, element factor, vector v)
{
    #pragma unroll
    for(int i = 0; i < WIDTH; ++i)
        sum.at[i] += times(factor, v.at[i]);
    return sum;
}
#else
typedef REAL element;
#if WIDTH == 1
typedef REAL vector;
#else
typedef JOIN(REAL, WIDTH) vector;
#endif
#define addScaled(sum, factor, v) ((sum) + (factor) * (v))
#endif

typedef union { vector whole; element at[WIDTH]; } parts;

#define ITEMS_X (TILE_N / WORK_N)
#define ITEMS_Y (TILE_M / WORK_M)
#define ITEMS (ITEMS_X * ITEMS_Y)
#define VECTORS_K (TILE_K / WIDTH)
#define VECTORS_N (TILE_N / WIDTH)
#define FETCHES(vectors) (((vectors) + ITEMS - 1) / ITEMS)

// Runs the next statement for each of this work-item's share of `vectors`.
#define FOR_SHARE(vectors) \
    _Pragma("unroll") \
    for(int turn = 0, v = item; turn < FETCHES(vectors); ++turn, v += ITEMS) \
        if((vectors) % ITEMS == 0 || v < (vectors))

#define FETCH(depth) \
    FOR_SHARE(TILE_M * VECTORS_K) \
        nextA[turn].whole = a[(v / VECTORS_K) * (k / WIDTH) + (depth) / WIDTH + v % VECTORS_K]; \
    FOR_SHARE(TILE_K * VECTORS_N) \
        nextB[turn] = b[((depth) + v / VECTORS_N) * (n / WIDTH) + v % VECTORS_N];

__kernel __attribute__((reqd_work_group_size(ITEMS_X, ITEMS_Y, 1)))
void gemm(const int m, const int n, const int k, const element alpha, const __global vector* restrict a,
          const __global vector* restrict b, const element beta, __global vector* restrict c)
{
    // A is transposed, and padded so that storing it meets fewer bank conflicts.
    __local element tileA[TILE_K][TILE_M + 4];
    __local vector tileB[TILE_K][VECTORS_N];

    const uint x = get_local_id(0), y = get_local_id(1);
    const int item = y * ITEMS_X + x;
    a += get_group_id(1) * TILE_M * (k / WIDTH);
    b += get_group_id(0) * VECTORS_N;
    c += (get_group_id(1) * TILE_M + y * WORK_M) * (n / WIDTH) + get_group_id(0) * VECTORS_N + x;

    vector sums[WORK_M][WORK_N / WIDTH] = {0};
    parts nextA[FETCHES(TILE_M * VECTORS_K)];
    vector nextB[FETCHES(TILE_K * VECTORS_N)];
    FETCH(0)

    for(int depth = 0; depth < k; depth += TILE_K)
    {
        FOR_SHARE(TILE_M * VECTORS_K)
        {
            #pragma unroll
            for(int i = 0; i < WIDTH; ++i)
                tileA[v % VECTORS_K * WIDTH + i][v / VECTORS_K] = nextA[turn].at[i];
        }
        FOR_SHARE(TILE_K * VECTORS_N)
            tileB[v / VECTORS_N][v % VECTORS_N] = nextB[turn];
        barrier(CLK_LOCAL_MEM_FENCE);

        // The next tiles travel while these are used.
        if(depth + TILE_K < k)
        {
            FETCH(depth + TILE_K)
        }

        #pragma unroll
        for(int step = 0; step < TILE_K; ++step)
        {
            #pragma unroll
            for(int row = 0; row < WORK_M; ++row)
            {
                #pragma unroll
                for(int column = 0; column < WORK_N / WIDTH; ++column)
                    sums[row][column] = addScaled(
                        sums[row][column], tileA[step][y * WORK_M + row], tileB[step][column * ITEMS_X + x]);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    const vector zero[1] = {0};
    #pragma unroll
    for(int row = 0; row < WORK_M; ++row)
    {
        #pragma unroll
        for(int column = 0; column < WORK_N / WIDTH; ++column)
        {
            __global vector* const target = c + row * (n / WIDTH) + column * ITEMS_X;
            *target = addScaled(addScaled(*zero, alpha, sums[row][column]), beta, *target);
        }
    }
}
