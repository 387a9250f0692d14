// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Writes expressions whose value OpenCL defines exactly, over every type and width.

#include <array>
#include <cstddef>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>

namespace test::opencl
{
    class RandomExpressions
    {
    public:
        static constexpr std::size_t inputs = 64; //!< Of each kind, for each work-item.

        explicit RandomExpressions(unsigned seed) : m_random(seed)
        {
        }

        //! A kernel that stores expression e of work-item i as the 16 elements from (e * items + i) * 16 on.
        std::string kernel(std::string const& name, std::size_t count)
        {
            auto text
                = "kernel void " + name
                + "(global long* integers, global double* reals, global long* integersOut, global double* realsOut) {\n"
                  "#pragma OPENCL FP_CONTRACT OFF\n"
                  "size_t i = get_global_id(0), n = get_global_size(0); integers += 64 * i, reals += 64 * i;\n";
            for(std::size_t index = 0; index != count; ++index)
            {
                Type const type{below(10), pick({1, 2, 3, 4, 8, 16})};
                Type const wide{type.isReal() ? 9U : 6U, type.lanes};
                auto const place
                    = (type.isReal() ? "realsOut + (" : "integersOut + (") + std::to_string(index) + " * n + i) * 16";
                auto const value = "convert_" + wide.name() + "(" + expression(type, 3) + ")";
                text += "// " + std::to_string(index) + "\n" + store(type, value, place) + ";\n";
            }
            return text + "}\n";
        }

    private:
        struct Type
        {
            unsigned scalar;
            int lanes;

            [[nodiscard]] bool isReal() const
            {
                return scalar >= 8;
            }
            [[nodiscard]] std::string width() const
            {
                return lanes == 1 ? "" : std::to_string(lanes);
            }
            [[nodiscard]] Type signedTwin() const
            {
                return {isReal() ? 2 * scalar - 12 : scalar / 2 * 2, lanes};
            }

            [[nodiscard]] std::string name() const
            {
                return std::array{
                           "char",
                           "uchar",
                           "short",
                           "ushort",
                           "int",
                           "uint",
                           "long",
                           "ulong",
                           "float",
                           "double"}[scalar]
                     + width();
            }
        };

        static std::string store(Type type, std::string const& value, std::string const& place)
        {
            return type.lanes == 1 ? "*(" + place + ") = " + value
                                   : "vstore" + type.width() + "(" + value + ", 0, " + place + ")";
        }

        unsigned below(std::size_t limit)
        {
            return static_cast<unsigned>(m_random() % limit);
        }

        template<typename T>
        T pick(std::initializer_list<T> choices)
        {
            return choices.begin()[below(choices.size())];
        }

        std::string leaf(Type type)
        {
            auto const place = (type.isReal() ? "reals + " : "integers + ") + std::to_string(below(inputs - 16));
            return "convert_" + type.name() + (type.lanes == 1 ? "(*(" : "(vload" + type.width() + "(0, ") + place
                 + "))";
        }

        std::string swizzle(Type type, int depth)
        {
            Type const source{type.scalar, pick({2, 3, 4, 8, 16})};
            auto const vector = "(" + expression(source, depth) + ").";
            if(source.lanes == 2 * type.lanes)
                return vector + pick({"lo", "hi", "even", "odd"});
            bool const byLetter = source.lanes <= 4 && type.lanes <= 4 && below(2) == 0;
            std::string name = byLetter ? "" : "s";
            for(int lane = 0; lane != type.lanes; ++lane)
                name += (byLetter ? "xyzw" : "0123456789aBcDeF")[below(static_cast<std::size_t>(source.lanes))];
            return vector + name;
        }

        std::string literal(Type type, int depth)
        {
            std::string parts;
            for(int left = type.lanes; left != 0;)
                if(int const lanes = pick({1, 2, 3, 4, 8}); lanes <= left)
                    parts += (left == type.lanes ? "" : ", ") + expression({type.scalar, lanes}, depth / 2),
                        left -= lanes;
            return "(" + type.name() + ")(" + parts + ")";
        }

        std::string conversion(Type type, int depth)
        {
            Type const source{below(10), type.lanes};
            bool const saturates = !type.isReal() && (source.isReal() || below(2) == 0);
            std::string const mode = pick({"", "_rte", "_rtz", "_rtp", "_rtn"});
            auto value = expression(source, depth);
            if(source.isReal() && saturates) // PoCL 3 does not turn a NaN into 0.
                value = "fmax(" + value + ", (" + source.name() + ") -INFINITY)";
            return "convert_" + type.name() + (saturates ? "_sat" : "") + mode + "(" + value + ")";
        }

        //! In a pattern, # is an operand of the type, $ one that may be a scalar, ? a mask, and ' the type's name.
        std::string_view pattern(Type type)
        {
            if(type.isReal())
                return pick(
                    {"# + $",
                     "$ - #",
                     "# * $",
                     "# / $",
                     "-#",
                     "fabs(#)",
                     "floor(#)",
                     "ceil(#)",
                     "trunc(#)",
                     "rint(#)",
                     "round(#)",
                     "fmin(#, $) + (') 0", // as in C, the choice between zeros of both signs is open
                     "fmax(#, $) + (') 0",
                     "fma(#, #, #)",
                     "sqrt(#)",
                     "? @ # : $",
                     "select(#, #, ?)",
                     "step(#, #)",
                     "sign(#)",
                     "convert_'(# < $)",
                     "convert_'(# != #)",
                     "convert_'(isnan(#))",
                     "convert_'(isgreaterequal(#, #))",
                     "convert_'(isfinite(#))",
                     "convert_'(!#)"});
            // A signed scalar must not overflow.
            if((type.lanes != 1 || type.scalar == 5 || type.scalar == 7) && below(4) == 0)
                return pick({"# + $", "$ - #", "# * $", "-#", "# << $"});
            return pick(
                {"# & $",
                 "# | #",
                 "$ ^ #",
                 "~#",
                 "# >> $",
                 "# / (# & (') 62 | (') 1)",
                 "# % (# & (') 62 | (') 1)",
                 "convert_'(# <= $)",
                 "convert_'(# == #)",
                 "convert_'($ > #)",
                 "convert_'(# && #)",
                 "convert_'(# || $)",
                 "convert_'(!#)",
                 "? @ # : $",
                 "select(#, #, ?)",
                 "bitselect(#, #, #)",
                 "as_'(abs(#))",
                 "as_'(abs_diff(#, #))",
                 "add_sat(#, #)",
                 "sub_sat(#, #)",
                 "hadd(#, #)",
                 "rhadd(#, #)",
                 "min(#, $)",
                 "max(#, #)",
                 "clz(#)",
                 "popcount(#)",
                 "rotate(#, #)",
                 "mul_hi(#, #)",
                 "mad_sat(#, #, #)",
                 "clamp(#, (') 3, (') 99)",
                 "(')(any(?) + 2 * all(?))",
                 "as_'(?)"});
        }

        std::string expression(Type type, int depth)
        {
            if(depth-- == 0)
                return leaf(type);
            std::string text;
            if(auto const choice = below(10); choice < 4)
                text = choice == 0 ? swizzle(type, depth)
                     : choice == 1 ? literal(type, depth)
                                   : conversion(type, depth);
            else
                for(char const c : pattern(type))
                    if(c == '#' || c == '$' || c == '?')
                        text += expression(
                            c == '?'                    ? type.signedTwin()
                            : c == '$' && below(3) == 0 ? Type{type.scalar, 1}
                                                        : type,
                            depth);
                    else
                        text += c == '\'' ? type.name() : std::string(1, c == '@' ? '?' : c);
            return type.lanes == 1 ? "((" + type.name() + ")(" + text + "))" : "(" + text + ")";
        }

        std::mt19937 m_random;
    };
}
