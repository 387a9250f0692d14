// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A capture takes whatever reaches its stream. So it may begin only once no thread is between its check for a
//! recording and its call of the vendor's runtime.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>

#include <atomic>
#include <cstddef>
#include <thread>
#include <utility>

namespace alpaka::detail::gpu
{
    //! Counts the submissions that are under way in one stream.
    class Submissions
    {
    public:
        //! Counts as one submission for as long as it lives.
        class Scope
        {
        public:
            explicit Scope(Submissions& all) : m_all(all), m_outer(std::exchange(innermost(), this))
            {
                ++all.m_count;
            }

            Scope(Scope const&) = delete;
            Scope& operator=(Scope const&) = delete;

            ~Scope()
            {
                --m_all.m_count;
                innermost() = m_outer;
            }

        private:
            friend Submissions;

            Submissions& m_all;
            Scope const* m_outer;
        };

        //! \pre Other threads' new submissions are being refused.
        void awaitNone() const
        {
            for(Scope const* own = innermost(); own != nullptr; own = own->m_outer)
                if(&own->m_all == this)
                    fail({"alpaka::Graph: the queue is within enqueueNative; make the graph outside"});
            while(m_count != 0)
                std::this_thread::yield();
        }

    private:
        ALPAKA_DETAIL_PROCESS_WIDE static Scope const*& innermost()
        {
            thread_local Scope const* scope = nullptr;
            return scope;
        }

        std::atomic<std::size_t> m_count{0};
    };

    //! Stands for the stream in calls of the runtime.
    template<typename TStream>
    class Submission : Submissions::Scope
    {
    public:
        //! `check` runs once the submission counts, and may refuse it.
        Submission(Submissions& all, TStream stream, auto const& check) : Scope(all), m_stream(stream)
        {
            check();
        }

        operator TStream() const
        {
            return m_stream;
        }

    private:
        TStream m_stream;
    };
}
