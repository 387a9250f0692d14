// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Tiles: small matrices that a team multiplies on tensor cores, matrix cores or a CPU's vectors.

#include <alpaka/backend/Tiles.hpp>
#include <alpaka/parallel.hpp>
#include <alpaka/parallel/tile/ElementWise.hpp>
#include <alpaka/parallel/tile/ForEachTile.hpp>
#include <alpaka/parallel/tile/Product.hpp>
#include <alpaka/parallel/tile/Reductions.hpp>
#include <alpaka/parallel/tile/Transfers.hpp>
