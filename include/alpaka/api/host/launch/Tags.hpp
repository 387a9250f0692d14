// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Names for back ends that need no dimension or index type, and exist whether or not the back end is enabled.

#include <alpaka/core/AssociatedTypes.hpp>

#include <concepts>
#include <string>
#include <tuple>
#include <type_traits>

#define ALPAKA_DETAIL_TAG(Name) \
    struct Name : InterfaceTag \
    { \
        static std::string get_name() \
        { \
            return #Name; \
        } \
    }

namespace alpaka
{
    struct InterfaceTag
    {
    };

    ALPAKA_DETAIL_TAG(TagCpuSerial);
    ALPAKA_DETAIL_TAG(TagCpuThreads);
    ALPAKA_DETAIL_TAG(TagCpuTbbBlocks);
    ALPAKA_DETAIL_TAG(TagCpuOmp2Blocks);
    ALPAKA_DETAIL_TAG(TagCpuOmp2Threads);
    ALPAKA_DETAIL_TAG(TagGpuCudaRt);
    ALPAKA_DETAIL_TAG(TagGpuHipRt);

    ALPAKA_DETAIL_TAG(TagCpuSimt);
    ALPAKA_DETAIL_TAG(TagCpuSimt64);
    ALPAKA_DETAIL_TAG(TagCpuChecked);

    // No back end stands behind these, but programs name them.
    ALPAKA_DETAIL_TAG(TagCpuSycl);
    ALPAKA_DETAIL_TAG(TagFpgaSyclIntel);
    ALPAKA_DETAIL_TAG(TagGpuSyclIntel);
    ALPAKA_DETAIL_TAG(TagGenericSycl);

    //! Programs count on these ten, in this order. EnabledAccTags also knows the newer ones.
    using AccTags = std::tuple<
        TagCpuSerial,
        TagCpuThreads,
        TagCpuTbbBlocks,
        TagCpuOmp2Blocks,
        TagCpuOmp2Threads,
        TagGpuCudaRt,
        TagGpuHipRt,
        TagCpuSycl,
        TagFpgaSyclIntel,
        TagGpuSyclIntel>;

    namespace concepts
    {
        template<typename T>
        concept Tag = std::derived_from<T, InterfaceTag> && std::default_initializable<T> && requires {
            { T::get_name() } -> std::convertible_to<std::string>;
        };
    }

    namespace trait
    {
        template<typename TAcc>
        struct AccToTag
        {
            using type = typename TAcc::TagType;
        };

        //! Each enabled back end specialises this.
        template<typename TTag, typename TDim, typename TIdx>
        struct TagToAcc
        {
        };
    }

    template<typename TAcc>
    using AccToTag = typename trait::AccToTag<TAcc>::type;

    template<typename TTag, typename TDim, typename TIdx>
    using TagToAcc = typename trait::TagToAcc<TTag, TDim, TIdx>::type;

    template<typename TAcc, typename... TTags>
    inline constexpr bool accMatchesTags = (std::is_same_v<AccToTag<TAcc>, TTags> || ...);

    namespace detail
    {
        template<typename TTag>
        concept EnabledTag = requires { typename TagToAcc<TTag, DimInt<1>, int>; };
    }

    template<typename TTag>
    struct AccIsEnabled : std::bool_constant<detail::EnabledTag<TTag>>
    {
    };
}

#undef ALPAKA_DETAIL_TAG
