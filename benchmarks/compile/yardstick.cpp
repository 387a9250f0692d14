// SPDX-License-Identifier: MPL-2.0

//! \file
//! An ordinary small C++ program, as the unit of compile time.

#include <algorithm>
#include <functional>
#include <iostream>
#include <memory>
#include <string>
#include <thread>
#include <vector>

int main()
{
    std::vector<std::string> words{"pear", "apple", "quince"};
    std::thread sorter{[&] { std::sort(words.begin(), words.end()); }};
    sorter.join();
    std::cout << words.front() << '\n';
}
