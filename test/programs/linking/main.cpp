// SPDX-License-Identifier: MPL-2.0

void runHostSide();

int main()
{
    runHostSide();
}
