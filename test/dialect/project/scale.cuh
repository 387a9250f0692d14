// SPDX-License-Identifier: MPL-2.0

#pragma once

void scale(int* values, int count);
void shift(int* values, int count);
