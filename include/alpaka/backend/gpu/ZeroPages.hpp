// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace alpaka::detail::gpu
{
    //! The zero pages of one GPU's queues. A page is never freed, as that would wait for the device; when its queue has
    //! gone, the next queue gets it.
    class ZeroPages
    {
    public:
        using Loan = std::shared_ptr<void*>;

        //! The page that `loan` holds. An empty loan first takes a spare one, or else what `allocate()` gives.
        template<typename TAllocate>
        void* lend(Loan& loan, TAllocate const& allocate)
        {
            std::lock_guard const lock{m_mutex};
            for(auto page = m_pages.begin(); loan == nullptr && page != m_pages.end(); ++page)
                if(page->use_count() == 1)
                    loan = *page;
            if(loan == nullptr)
                loan = m_pages.emplace_back(new void* {allocate()});
            return *loan;
        }

        //! Comes before a reset of the device, which frees the pages.
        void forget()
        {
            std::lock_guard const lock{m_mutex};
            m_pages.clear();
        }

    private:
        std::mutex m_mutex;
        std::vector<Loan> m_pages;
    };
}
