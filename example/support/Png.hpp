// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Writes an image as an uncompressed PNG, so that the examples need no library.

#include <boost/crc.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <stdexcept>
#include <string>

namespace example
{
    inline std::string bigEndian(std::size_t value)
    {
        return {
            static_cast<char>(value >> 24),
            static_cast<char>(value >> 16),
            static_cast<char>(value >> 8),
            static_cast<char>(value)};
    }

    //! A zlib stream of stored blocks.
    inline std::string zlibStored(std::string const& data)
    {
        std::string stream = "\x78\x01";
        for(std::size_t start = 0; start < data.size(); start += 0xffff)
        {
            auto const size = std::min<std::size_t>(0xffff, data.size() - start);
            stream
                += {start + size == data.size() ? '\1' : '\0',
                    static_cast<char>(size),
                    static_cast<char>(size >> 8),
                    static_cast<char>(~size),
                    static_cast<char>(~size >> 8)};
            stream.append(data, start, size);
        }
        std::size_t low = 1;
        std::size_t high = 0;
        for(char const byte : data)
        {
            low = (low + static_cast<unsigned char>(byte)) % 65521;
            high = (high + low) % 65521;
        }
        return stream + bigEndian(high << 16 | low);
    }

    //! `colourAt(y, x)` gives red, green and blue, each from 0 to 1.
    template<typename TColourAt>
    void writePng(std::string const& path, std::size_t height, std::size_t width, TColourAt const& colourAt)
    {
        std::string rows;
        for(std::size_t y = 0; y != height; ++y)
        {
            rows += '\0'; // no filter
            for(std::size_t x = 0; x != width; ++x)
                for(double const channel : colourAt(y, x))
                    rows += static_cast<char>(static_cast<std::uint8_t>(255 * std::clamp(channel, 0.0, 1.0)));
        }

        auto const chunk = [](std::string const& type, std::string const& data)
        {
            auto const body = type + data;
            boost::crc_32_type checksum;
            checksum.process_bytes(body.data(), body.size());
            return bigEndian(data.size()) + body + bigEndian(checksum.checksum());
        };
        std::string const eightBitRgb{8, 2, 0, 0, 0};
        std::ofstream file{path, std::ios::binary};
        file << "\x89PNG\r\n\x1a\n"
             << chunk("IHDR", bigEndian(width) + bigEndian(height) + eightBitRgb) << chunk("IDAT", zlibStored(rows))
             << chunk("IEND", "") << std::flush;
        if(!file)
            throw std::runtime_error("cannot write the image " + path);
    }
}
