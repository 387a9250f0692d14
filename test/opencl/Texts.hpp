// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The kernels under test.

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace test::opencl
{
    //! From ALPAKA_TEST_OPENCL_SEEDS. More than one also asks for every variant of the GEMM.
    inline unsigned countSeeds()
    {
        char const* const count = std::getenv("ALPAKA_TEST_OPENCL_SEEDS");
        return count != nullptr ? static_cast<unsigned>(std::stoul(count)) : 1;
    }

    inline std::string readText(std::string const& path)
    {
        std::ostringstream text;
        if(!(text << std::ifstream{ALPAKA_TEST_ROOT "/" + path}.rdbuf()))
            throw std::runtime_error{"cannot read " + path};
        return text.str();
    }

    inline std::string kernelsOf(std::string const& name)
    {
        return "#line 1 \"" + name + ".cl\"\n" + readText("test/opencl/kernels/" + name + ".cl");
    }

    struct Gemm
    {
        int precision;
        bool isComplex;
        int width;

        [[nodiscard]] std::string name() const
        {
            return (isComplex ? "complex" : "real") + std::to_string(precision) + "x" + std::to_string(width);
        }

        //! Under names of its own, so that many fit in one text. A work-group of 2 x 4 computes 8 rows of 2 vectors.
        [[nodiscard]] std::string text() const
        {
            std::string head;
            std::string tail = "#undef REAL\n#undef addScaled\n";
            auto const define = [&](std::string const& macro, std::string const& value)
            {
                head += "#define " + macro + " " + value + "\n";
                tail += "#undef " + macro + "\n";
            };
            define("PRECISION", std::to_string(precision)), define("COMPLEX", isComplex ? "1" : "0");
            define("WIDTH", std::to_string(width)), define("gemm", name());
            define("TILE_M", "8"), define("WORK_M", "2"), define("WORK_N", std::to_string(width));
            define("TILE_N", std::to_string(2 * width)), define("TILE_K", std::to_string(width < 4 ? 4 : width));
            for(std::string const word : {"element", "vector", "parts", "times"})
                define(word, word + name());
            if(isComplex)
                define("addScaled", "addScaled" + name());
            return head + readText("example/tuning/gemm.cl") + tail;
        }
    };

    //! Every type at every width, or a few that cover each once.
    inline std::vector<Gemm> gemms()
    {
        std::vector<Gemm> variants{{64, true, 1}, {32, true, 2}, {32, false, 4}, {64, false, 8}, {32, false, 16}};
        if(countSeeds() > 1)
        {
            variants.clear();
            for(int kind = 0; kind != 4; ++kind)
                for(int width = 1; width <= 16; width *= 2)
                    variants.push_back({kind < 2 ? 32 : 64, kind % 2 == 1, width});
        }
        return variants;
    }

    //! As one text, which compiles much faster than several.
    inline std::string everyKernel()
    {
        std::string text;
        for(auto const* name : {"blas", "applications", "functions", "language", "adaptive"})
            text += kernelsOf(name) + "#undef PUT\n";
        for(auto const& gemm : gemms())
            text += gemm.text();
        return text;
    }
}
