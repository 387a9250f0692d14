// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What deviceSide.cpp offers to hostSide.cpp, which another compiler may build, with other back ends.

#include "../Program.hpp"

//! A new queue, with a slow task in it that sets `hasRun`.
__attribute__((visibility("default"))) program::Queue busyQueue(bool& hasRun);

//! Takes the last handle of `input`, and returns a new buffer.
__attribute__((visibility("default"))) program::Buffer doubled(program::Queue& queue, program::Buffer input);
