// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reads the text of an `asm` statement as PTX.

#include "../Engine.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace alpaka::lowering::ptx
{
    struct Operand
    {
        enum class Kind
        {
            Name, //!< A register, a label, or `$1` for an operand of the statement.
            Integer, //!< Also the bits of a float, as in `0f3F800000`.
            Real,
            List, //!< `{a, b}`, or `a|b`.
            Address //!< `[name + integer]`.
        };

        Kind kind = Kind::Name;
        StringRef name{};
        std::uint64_t integer = 0;
        double real = 0;
        bool isNegated = false;
        std::vector<Operand> parts{};
    };

    struct Statement
    {
        enum class Kind
        {
            Operation,
            Declaration, //!< Each operand is a register. If its `integer` is not 0, it stands for as many numbered
                         //!< ones.
            Label,
            OpenScope,
            CloseScope
        };

        Kind kind;
        StringRef word{}; //!< The label, or the instruction with all its suffixes.
        std::optional<Operand> guard{};
        std::vector<Operand> operands{};
    };

    //! The statements point into `text`.
    [[nodiscard]] Expected<std::vector<Statement>> parse(StringRef text);
}
