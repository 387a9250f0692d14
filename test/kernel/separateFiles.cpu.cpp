// SPDX-License-Identifier: MPL-2.0

// Not to be united with other files, as it must not see the atomic that its kernel waits through.

#include "Body.hpp"
#include "support/Test.hpp"

#include <functional>
#include <vector>

namespace freeAtomicsTest
{
    int readAtomically(int* value);
}

namespace separateFilesTest
{
    using namespace alpaka;
    namespace test = ::test;

    //! A type of its own, so that the linker cannot take the thread loop from another file.
    template<typename TAcc>
    struct Body : test::Body<TAcc>
    {
    };

    TEMPLATE_LIST_TEST_CASE("a thread may wait through an atomic of another file", "[progress]", test::AllAccs<1>)
    {
        if constexpr(isMultiThreadAcc<TestType>)
        {
            int turn = 3;
            std::vector<int> order;
            std::function<void(TestType const&)> const body = [&](TestType const& acc)
            {
                int const thread = getIdx<Block, Threads>(acc)[0];
                while(freeAtomicsTest::readAtomically(&turn) != thread)
                {
                }
                mem_fence(acc, memory_scope::Block{});
                order.push_back(thread);
                mem_fence(acc, memory_scope::Block{});
                atomicSub(acc, &turn, 1);
            };
            QueueCpuBlocking queue{test::host()};
            exec<TestType>(queue, test::WorkDiv<TestType>{1, 4, 1}, Body<TestType>{{&body}});
            CHECK(order == std::vector{3, 2, 1, 0});
        }
    }
}
