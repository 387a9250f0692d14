// SPDX-License-Identifier: MPL-2.0

//! \file
//! The macros, under a host compiler, with those that a build may set moved off their defaults.

#undef NDEBUG
#undef ALPAKA_DEBUG
#define ALPAKA_DEBUG 1
#define ALPAKA_DEFAULT_HOST_MEMORY_ALIGNMENT 512
// These have no effect on a file without a GPU back end.
#define ALPAKA_ACC_GPU_CUDA_ONLY_MODE
#define ALPAKA_DISABLE_ASSERT_ACC
#define ALPAKA_DISABLE_VENDOR_RNG
#define ALPAKA_HAS_STD_ATOMIC_REF
#define ALPAKA_HOST_ONLY

#include <alpaka/alpaka.hpp>

// Ahead of any other header, so that these can only have come from alpaka.hpp.
namespace macros
{
    template<typename... Ts>
    constexpr bool areComplete = ((sizeof(Ts) != 0) && ...);

    static_assert(areComplete<
                  std::array<int, 1>,
                  std::atomic<int>,
                  std::complex<float>,
                  std::condition_variable,
                  std::deque<int>,
                  std::ofstream,
                  std::function<void()>,
                  std::future<int>,
                  decltype(std::cout),
                  std::map<int, int>,
                  std::mutex,
                  std::optional<int>,
                  std::queue<int>,
                  std::mt19937,
                  std::set<int>,
                  std::span<int>,
                  std::stringstream,
                  std::thread,
                  decltype(std::gcd(CHAR_BIT, std::strlen(""))),
                  decltype(std::sqrt(1.0))>);
#ifdef _OPENMP
    static_assert(areComplete<omp_lock_t>);
#endif
}

#include "Program.hpp"

#include <unistd.h>

#if !(ALPAKA_VERSION >= BOOST_VERSION_NUMBER(1, 0, 0)) || ALPAKA_VERSION != ALPAKA_VERSION_NUMBER(2, 1, 0)
#    error "the version must compare in the preprocessor"
#endif

namespace macros
{
#define TEXT_OF(...) EXPANDED_TEXT_OF(__VA_ARGS__)
#define EXPANDED_TEXT_OF(...) std::string_view(#__VA_ARGS__)

    static_assert(ALPAKA_VERSION_MAJOR == 2 && ALPAKA_VERSION_MINOR == 1 && ALPAKA_VERSION_PATCH == 0);
    static_assert(BOOST_VERSION_NUMBER(1, 2, 3) == 10'200'003 && ALPAKA_VERSION_NUMBER(1, 2, 3) == 100'200'003);
    static_assert(ALPAKA_VERSION_NUMBER_NOT_AVAILABLE == 0);
    static_assert(alpaka::Vec{ALPAKA_DEBUG_DISABLED, ALPAKA_DEBUG_MINIMAL, ALPAKA_DEBUG_FULL} == alpaka::Vec{0, 1, 2});

    // In C++ expressions, so each has to be defined.
    static_assert(BOOST_LANG_CUDA + BOOST_LANG_HIP + BOOST_COMP_HIP + BOOST_COMP_CLANG_CUDA + BOOST_COMP_NVCC == 0);
    static_assert(BOOST_COMP_MSVC + BOOST_COMP_INTEL + BOOST_ARCH_PTX + BOOST_ARCH_HSA == 0);
    static_assert(ALPAKA_LANG_CUDA + ALPAKA_LANG_HIP + ALPAKA_LANG_SYCL + ALPAKA_ARCH_PTX + ALPAKA_ARCH_HSA == 0);
    static_assert(ALPAKA_COMP_CLANG_CUDA + ALPAKA_COMP_NVCC + ALPAKA_COMP_HIP + ALPAKA_COMP_MSVC == 0);
    static_assert(ALPAKA_COMP_PGI + ALPAKA_COMP_IBM + ALPAKA_COMP_ICPX == 0);
    static_assert(ALPAKA_OS_WINDOWS + ALPAKA_OS_IOS + ALPAKA_OS_CYGWIN == 0);
#ifdef __clang__
    static_assert(BOOST_COMP_CLANG / 10'000'000 == __clang_major__ && BOOST_COMP_GNUC == 0);
    static_assert(ALPAKA_COMP_CLANG == ALPAKA_VERSION_NUMBER(__clang_major__, __clang_minor__, __clang_patchlevel__));
#else
    static_assert(BOOST_COMP_GNUC / 10'000'000 == __GNUC__ && BOOST_COMP_CLANG == 0);
    static_assert(ALPAKA_COMP_GNUC == ALPAKA_VERSION_NUMBER(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__));
#endif
#ifdef __linux__
    static_assert(ALPAKA_OS_LINUX != 0);
#endif
#ifdef __x86_64__
    static_assert(ALPAKA_ARCH_X86 != 0 && ALPAKA_ARCH_ARM + ALPAKA_ARCH_RISCV == 0);
#endif
#ifdef _OPENMP
    static_assert(ALPAKA_OMP / ALPAKA_VERSION_NUMBER(1, 0, 0) == _OPENMP / 100);
#else
    static_assert(ALPAKA_OMP == 0);
#endif

    static_assert(TEXT_OF(ALPAKA_FN_HOST ALPAKA_FN_ACC ALPAKA_FN_HOST_ACC ALPAKA_NO_HOST_ACC_WARNING).empty());
    static_assert(TEXT_OF(ALPAKA_FN_DEVICE ALPAKA_FN_KERNEL ALPAKA_FN_EXTERN ALPAKA_DEVICE_VOLATILE).empty());
    static_assert(TEXT_OF(ALPAKA_FN_INLINE).starts_with("inline"));
    static_assert(TEXT_OF(ALPAKA_ASSERT_ACC(1 < 2)).find("1 < 2") != std::string_view::npos);

    struct ALPAKA_ALIGN(64) Aligned
    {
    };

    static_assert(alignof(Aligned) == 64);
    static_assert(ALPAKA_MODE_NO_GPU && !ALPAKA_MODE_HOST_ONLY, "ALPAKA_HOST_ONLY alone enables no GPU");

    using program::expect;

    //! What `function` writes to standard output.
    template<typename TFunction>
    std::string outputOf(TFunction const& function)
    {
        std::array<int, 2> ends{};
        expect(pipe(ends.data()) == 0, "a pipe opens");
        std::fflush(stdout);
        int const original = dup(STDOUT_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        function();
        std::fflush(stdout);
        dup2(original, STDOUT_FILENO);
        close(original);
        close(ends[1]);

        std::array<char, 256> text{};
        expect(read(ends[0], text.data(), text.size() - 1) >= 0, "the pipe can be read");
        close(ends[0]);
        return text.data();
    }

    void logged()
    {
        ALPAKA_DEBUG_MINIMAL_LOG_SCOPE;
        ALPAKA_DEBUG_FULL_LOG_SCOPE;
        std::puts("body");
    }

    void checkAssertions()
    {
        int evaluations = 0;
        auto const counted = [&](bool holds) { return ++evaluations != 0 && holds; };
        ALPAKA_ASSERT(counted(true) && std::is_same_v<int, int>);
        ALPAKA_ASSERT_ACC(counted(true) && std::is_same_v<int, int>);
        expect(evaluations == 2, "assertions take commas, and evaluate their condition once");
    }

    void checkAlignment()
    {
        auto const host = alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0);
        std::vector<alpaka::BufCpu<char, alpaka::DimInt<1>, int>> buffers;
        for(int size = 1; size != 9; ++size)
        {
            buffers.push_back(alpaka::allocBuf<char, int>(host, size));
            expect(reinterpret_cast<std::uintptr_t>(buffers.back().data()) % 512 == 0, "the build sets the alignment");
        }
    }
}

int main()
{
    using namespace macros;
    expect(outputOf(logged) == "[+] logged\nbody\n[-] logged\n", "a scope is logged at its debug level only");
    checkAssertions();
    checkAlignment();
}
