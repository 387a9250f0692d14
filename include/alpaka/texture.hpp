// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Textures: the texture units of a GPU, and a sampler that gives the same results on a CPU.
//! Include <alpaka/parallel.hpp> or <alpaka/alpaka.hpp> beside it.

#include <alpaka/parallel/texture/Sampler.hpp>
#include <alpaka/parallel/texture/Texture.hpp>
#include <alpaka/parallel/texture/Transfer.hpp>
