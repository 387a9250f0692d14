// SPDX-License-Identifier: MPL-2.0

// Using both sides keeps both on the program's list of libraries, in the order of the link.
void runHostSide(bool withoutGpu);
int doubledOnCpu(int value);

int main(int argc, char**)
{
    if(doubledOnCpu(4) != 8)
        return 1;
    runHostSide(argc > 1);
}
