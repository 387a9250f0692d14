// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "RowProblem.hpp"

namespace twin::rows
{
    Launch softmax(Problem const& problem);
    Launch layerNorm(Problem const& problem);
}
