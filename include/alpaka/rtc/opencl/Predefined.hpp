// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/rtc/opencl/Text.hpp>

#include <string>
#include <string_view>

namespace alpaka::detail::opencl
{
    //! The directives that every text starts with.
    inline std::string predefinedMacros()
    {
        constexpr std::string_view macros
            = "__OPENCL_VERSION__ 120;__OPENCL_C_VERSION__ 120;"
              "CL_VERSION_1_0 100;CL_VERSION_1_1 110;CL_VERSION_1_2 120;__ENDIAN_LITTLE__ 1;__ALPAKA__ 1;"
              "NULL ((void*)0);CLK_LOCAL_MEM_FENCE 1;CLK_GLOBAL_MEM_FENCE 2;"
              "__kernel_exec(X, type) __kernel;kernel_exec(X, type) __kernel;"
              "cl_khr_fp64 1;cl_khr_fp16 1;cl_khr_byte_addressable_store 1;cl_khr_global_int32_base_atomics 1;"
              "cl_khr_global_int32_extended_atomics 1;cl_khr_local_int32_base_atomics 1;"
              "cl_khr_local_int32_extended_atomics 1;cl_khr_int64_base_atomics 1;cl_khr_int64_extended_atomics 1;"
              "CHAR_BIT 8;SCHAR_MAX 127;SCHAR_MIN (-128);CHAR_MAX 127;CHAR_MIN (-128);UCHAR_MAX 255;"
              "SHRT_MAX 32767;SHRT_MIN (-32768);USHRT_MAX 65535;"
              "INT_MAX 2147483647;INT_MIN (-2147483647 - 1);UINT_MAX 0xffffffffU;"
              "LONG_MAX 0x7fffffffffffffffL;LONG_MIN (-0x7fffffffffffffffL - 1);ULONG_MAX 0xffffffffffffffffUL;"
              "MAXFLOAT 0x1.fffffep127f;INFINITY __infinity;HUGE_VALF __infinity;HUGE_VAL ((double)__infinity);"
              "NAN __not_a_number;FP_ILOGB0 (-2147483647 - 1);FP_ILOGBNAN 2147483647;"
              "FLT_DIG 6;FLT_MANT_DIG 24;FLT_MAX_10_EXP 38;FLT_MAX_EXP 128;FLT_MIN_10_EXP (-37);FLT_MIN_EXP (-125);"
              "FLT_RADIX 2;FLT_MAX 0x1.fffffep127f;FLT_MIN 0x1p-126f;FLT_EPSILON 0x1p-23f;"
              "DBL_DIG 15;DBL_MANT_DIG 53;DBL_MAX_10_EXP 308;DBL_MAX_EXP 1024;DBL_MIN_10_EXP (-307);"
              "DBL_MIN_EXP (-1021);DBL_RADIX 2;DBL_MAX 0x1.fffffffffffffp1023L;DBL_MIN 0x1p-1022L;"
              "DBL_EPSILON 0x1p-52L;"
              "HALF_DIG 3;HALF_MANT_DIG 11;HALF_MAX_10_EXP 4;HALF_MAX_EXP 16;HALF_MIN_10_EXP (-4);HALF_MIN_EXP (-13);"
              "HALF_RADIX 2;HALF_MAX 0x1.ffcp15h;HALF_MIN 0x1p-14h;HALF_EPSILON 0x1p-10h";
        auto text = "#define " + replaced(macros, ';', "\n#define ");
        for(std::string_view const constant :
            {"E 2.718281828459045235",
             "LOG2E 1.442695040888963407",
             "LOG10E 0.434294481903251828",
             "LN2 0.693147180559945309",
             "LN10 2.302585092994045684",
             "PI 3.141592653589793238",
             "PI_2 1.570796326794896619",
             "PI_4 0.785398163397448310",
             "1_PI 0.318309886183790672",
             "2_PI 0.636619772367581343",
             "2_SQRTPI 1.128379167095512574",
             "SQRT2 1.414213562373095049",
             "SQRT1_2 0.707106781186547524"})
            text += concat(
                {"\n#define M_",
                 constant,
                 "\n#define M_",
                 replaced(constant, ' ', "_F "),
                 "f\n#define M_",
                 replaced(constant, ' ', "_H "),
                 "h"});
        return text;
    }
}
