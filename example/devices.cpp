// SPDX-License-Identifier: MPL-2.0

//! \file
//! Lists each enabled back end with its devices and their limits.

#include "support/EachBackEnd.hpp"

#include <alpaka/alpaka.hpp>

#include <iostream>

int main()
{
    return example::onEachBackEnd(
        []<typename TTag>(TTag)
        {
            using Acc = alpaka::TagToAcc<TTag, alpaka::DimInt<3>, int>;
            bool isSound = true;
            std::cout << alpaka::getAccName<Acc>() << '\n';
            for(auto const& device : alpaka::getDevs(alpaka::Platform<Acc>{}))
            {
                auto const props = alpaka::getAccDevProps<Acc>(device);
                std::cout << "  " << alpaka::getName(device) << ", " << (alpaka::getMemBytes(device) >> 20U) << " MiB\n"
                          << "    processors:        " << props.m_multiProcessorCount << '\n'
                          << "    blocks per grid:   " << props.m_gridBlockExtentMax << '\n'
                          << "    threads per block: " << props.m_blockThreadCountMax << '\n'
                          << "    warp size:         " << alpaka::getPreferredWarpSize(device) << '\n'
                          << "    shared memory:     " << props.m_sharedMemSizeBytes / 1024 << " KiB\n";
                isSound = isSound && alpaka::isValidAccDevProps(props);
            }
            return isSound;
        });
}
