// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Extents and pitches in std::size_t, where the library does all of its byte arithmetic.

#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/vec/Extents.hpp>
#include <alpaka/vec/Operations.hpp>
#include <alpaka/vec/Vec.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    template<typename TDim>
    using Sizes = Vec<TDim, std::size_t>;

    inline constexpr auto largestObjectBytes = static_cast<std::size_t>(highest<std::ptrdiff_t>);

    //! `values` as another integer type. `what` names them if one is negative or does not fit.
    template<typename TTarget, typename TDim, typename TVal>
    Vec<TDim, TTarget> checkedCast(char const* call, char const* what, Vec<TDim, TVal> const& values)
    {
        static_assert(std::is_integral_v<TVal>, "alpaka: extents, offsets and pitches must be integers");
        for(TVal const value : values)
        {
            if(isNegative(value))
                fail({"alpaka::", call, ": ", what, " ", values, " is negative; pass zero or more"});
            if(static_cast<std::size_t>(value) > static_cast<std::size_t>(highest<TTarget>))
                fail(
                    {"alpaka::",
                     call,
                     ": ",
                     what,
                     " ",
                     values,
                     " exceeds the index type's maximum of ",
                     +highest<TTarget>,
                     "; use a wider index type"});
        }
        return castVec<TTarget>(values);
    }

    template<typename TExtent>
    Sizes<Dim<TExtent>> sizesOf(char const* call, TExtent const& extent)
    {
        return checkedCast<std::size_t>(call, "extent", getExtents(extent));
    }

    template<typename TDim>
    struct Layout
    {
        Sizes<TDim> pitches;
        std::size_t bytes;
    };

    struct Unpadded
    {
        std::size_t operator()(std::size_t rowBytes) const
        {
            return rowBytes;
        }
    };

    //! Row-major and dense, except that rows lie `rowPitch(rowBytes)` apart.
    template<typename TDim, typename TRowPitch = Unpadded>
    Layout<TDim> layOut(
        char const* call,
        Sizes<TDim> const& extent,
        std::size_t elementBytes,
        TRowPitch const& rowPitch = {})
    {
        Layout<TDim> layout{{}, elementBytes};
        for(std::size_t d = TDim::value; d-- != 0;)
        {
            layout.pitches[d] = layout.bytes;
            layout.bytes = saturatingProduct(layout.bytes, extent[d]);
            if(layout.bytes > largestObjectBytes)
                fail(
                    {"alpaka::",
                     call,
                     ": extent ",
                     extent,
                     " of ",
                     elementBytes,
                     "-byte elements exceeds the address space; ask for less"});
            if(d != 0 && d + 1 == TDim::value)
                layout.bytes = rowPitch(layout.bytes);
        }
        return layout;
    }

    //! Refuses pitches under which two elements would share bytes. A view of one dimension is an array, so it may have
    //! no gaps either.
    template<typename TDim>
    void checkPitches(char const* call, Sizes<TDim> const& extent, Sizes<TDim> const& pitches, std::size_t elementBytes)
    {
        if(!extent.all())
            return;
        std::size_t spanned = elementBytes;
        for(std::size_t d = TDim::value; d-- != 0;)
        {
            auto const reach = saturatingProduct(pitches[d], extent[d] - 1);
            bool const suits = TDim::value == 1 ? pitches[d] == spanned : pitches[d] >= spanned;
            if((extent[d] > 1 && !suits) || reach > largestObjectBytes - spanned)
                fail(
                    {"alpaka::",
                     call,
                     ": pitches ",
                     pitches,
                     " do not suit extent ",
                     extent,
                     " of ",
                     elementBytes,
                     "-byte elements; give the distance in bytes between neighbours along each dimension"});
            spanned += reach;
        }
    }

    template<typename T, typename TDim>
    T* displace(T* origin, Sizes<TDim> const& index, Sizes<TDim> const& pitches)
    {
        using Byte = std::conditional_t<std::is_const_v<T>, char const, char>;
        return reinterpret_cast<T*>(reinterpret_cast<Byte*>(origin) + (index * pitches).sum());
    }
}
