// SPDX-License-Identifier: MPL-2.0

int answer(void)
{
    int const class = 42;
    return class;
}
