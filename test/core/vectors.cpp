// SPDX-License-Identifier: MPL-2.0

//! \file
//! Vec, extents, offsets, index mapping, `core` and `meta`.

#include "support/Catch.hpp"

#include <alpaka/alpaka.hpp>

namespace vectors
{
    using namespace alpaka;
    using std::is_same_v;
    using std::tuple;

    template<std::size_t N, typename T = int>
    using V = Vec<DimInt<N>, T>;

    // Type aliases
    static_assert(is_same_v<DimInt<2>, std::integral_constant<std::size_t, 2>>);
    static_assert(is_same_v<Dim<V<3>>, DimInt<3>> && is_same_v<Dim<float>, DimInt<1>>);
    static_assert(is_same_v<Idx<V<3, short>>, short> && is_same_v<Idx<unsigned>, unsigned>);
    static_assert(is_same_v<Dim<WorkDivMembers<DimInt<2>, long>>, DimInt<2>>);
    static_assert(is_same_v<Idx<WorkDivMembers<DimInt<2>, long>>, long>);
    static_assert(is_same_v<Elem<ViewPlainPtr<DevCpu, int const volatile, DimInt<1>, int>>, int const>);
    static_assert(is_same_v<Dev<EventCpu>, DevCpu>);
    static_assert(is_same_v<Dev<QueueCpuBlocking>, DevCpu>);
    static_assert(is_same_v<Platform<DevCpu>, PlatformCpu>);
    static_assert(is_same_v<Platform<PlatformCpu>, PlatformCpu>);
    static_assert(is_same_v<tuple<Grid, Block, Thread>*, tuple<origin::Grid, origin::Block, origin::Thread>*>);
    static_assert(is_same_v<tuple<Blocks, Threads, Elems>*, tuple<unit::Blocks, unit::Threads, unit::Elems>*>);
    static_assert(!is_same_v<Blocks, hierarchy::Blocks> && !is_same_v<Grid, memory_scope::Grid>);

    // Construction
    constexpr V<3> v{2, 3, 4};
    static_assert(std::is_trivially_copyable_v<V<3>> && sizeof(V<3>) == 3 * sizeof(int));
    static_assert(is_same_v<tuple<V<3>::Dim, V<3>::Val, V<3>::value_type>, tuple<DimInt<3>, int, int>>);
    static_assert(V<2>{}[0] == 0 && V<2>{}[1] == 0);
    static_assert(V<3>{2.9, 3UL, char{4}} == v);
    static_assert(std::is_convertible_v<long, V<1>> && !std::is_convertible_v<V<1>, int>);
    static_assert(!std::is_constructible_v<V<2>, int> && !std::is_constructible_v<V<2>, int, int, int>);
    static_assert(!std::is_constructible_v<V<2>, V<2, long>>);
    static_assert(is_same_v<decltype(Vec{1U, 2, 3.0}), V<3, unsigned>>);
    constexpr auto countFromTwo = [](auto i) { return decltype(i)::value + 2; };
    static_assert(V<3>(countFromTwo) == v && !std::is_convertible_v<decltype(countFromTwo), V<3>>);
    static_assert(V<2>::all(7) == Vec{7, 7} && V<2>::zeros() == Vec{0, 0} && V<2>::ones() == Vec{1, 1});
    static_assert(isVec<V<0>> && !isVec<int>);

    // Access
    template<typename TVec>
    concept HasZ = requires(TVec vec) { vec.z(); };

    static_assert(v[0] == 2 && v[1UL] == 3 && v[short{2}] == 4 && is_same_v<decltype(v[0]), int>);
    static_assert(v.front() == 2 && v.back() == 4 && v.end() - v.begin() == 3 && v.get<1>() == 3);
    static_assert(v.x() == 4 && v.y() == 3 && v.z() == 2 && Vec{1, 2, 3, 4}.w() == 1 && HasZ<V<3>> && !HasZ<V<2>>);
    static_assert(std::tuple_size_v<V<3>> == 3 && is_same_v<std::tuple_element_t<2, V<3, short>>, short>);

    // Reductions
    static_assert(v.prod() == 24 && v.sum() == 9 && V<0>{}.prod() == 1 && V<0>{}.sum() == 0);
    static_assert(is_same_v<decltype(V<2, short>{}.prod()), short>);
    constexpr V<5> ties{3, -1, 5, -1, 5};
    static_assert(ties.min() == -1 && ties.max() == 5 && ties.minElem() == 1 && ties.maxElem() == 2);
    static_assert(v.all() && v.any() && !v.none());
    static_assert(!Vec{0, 1}.all() && Vec{0, 1}.any() && V<2>{}.none());
    static_assert(v.foldrAll(std::minus{}) == 2 - (3 - 4) && v.foldrAll(std::minus{}, 10) == 2 - (3 - (4 - 10)));

    // Operators
    constexpr V<3> w{4, 3, 0};
    static_assert(v + w == Vec{6, 6, 4} && v - w == Vec{-2, 0, 4} && v * w == Vec{8, 9, 0} && v != w);
    static_assert(V<1>{2} + 3 == 5 && 3 * V<1>{2} == 6);
    static_assert((v < w) == Vec{true, false, false} && (v <= w) == Vec{true, true, false});
    static_assert((v > w) == Vec{false, false, true} && (v >= w) == Vec{false, true, true});
    static_assert((v && w) == Vec{true, true, false} && (V<3>{} || w) == Vec{true, true, false});

    template<typename TVec, typename T>
    concept Scales = requires(TVec vec, T factor) { vec* factor; };

    static_assert(v * 2UL == Vec{4, 6, 8} && -1 * v == Vec{-2, -3, -4} && Vec{1.0, 3.0} * 0.5F == Vec{0.5, 1.5});
    static_assert(
        v / 2 == Vec{1, 1, 2} && v % 3 == Vec{2, 0, 1} && w / v == Vec{2, 1, 0} && v % (v - w * 2) == Vec{2, 0, 0});
    static_assert(Scales<V<2>, short> && !Scales<V<2>, double>);

    namespace withItsOwnOperator
    {
        template<typename TDim, typename T>
        constexpr int operator/(Vec<TDim, T> const&, Vec<TDim, T> const&)
        {
            return 7;
        }

        static_assert(w / v == 7);
    }

    // Reshaping
    static_assert(toArray(v) == std::array{2, 3, 4} && toArray(V<0>{}).empty());
    static_assert(castVec<int>(Vec{2.5, 3.5, 4.5}) == v && reverseVec(v) == Vec{4, 3, 2});
    static_assert(concatVec(Vec{2}, Vec{3, 4}) == v && concatVec(V<0>{}, v) == v);
    static_assert(subVecBegin<DimInt<2>>(v) == Vec{2, 3} && subVecEnd<DimInt<2>>(v) == Vec{3, 4});
    static_assert(subVecFromIndices<std::index_sequence<2, 0, 2>>(v) == Vec{4, 2, 4});
    static_assert(elementwise_min(v, w) == Vec{2, 3, 0} && elementwise_max(v, w, Vec{0, 9, 0}) == Vec{4, 9, 4});

    // Extents and offsets
    static_assert(getExtents(v) == v && getExtents(5U) == Vec{5U} && getExtentVec(v) == v && getExtent<0>(v) == 2);
    static_assert(getExtentProduct(v) == 24 && getExtentProduct(V<0>{}) == 1);
    static_assert(getWidth(v) == 4 && getHeight(v) == 3 && getDepth(v) == 2);
    static_assert(getWidth(V<0>{}) == 1 && getHeight(5) == 1 && getDepth(Vec{5, 6}) == 1);
    static_assert(getExtentVecEnd<DimInt<2>>(v) == Vec{3, 4} && getOffsetVecEnd<DimInt<1>>(v) == Vec{4});
    static_assert(getOffsets(v) == v && getOffsetVec(5) == Vec{5} && getOffset<1>(v) == 3);
    static_assert(getOffsetX(v) == 4 && getOffsetY(v) == 3 && getOffsetZ(v) == 2 && getOffsetY(5) == 0);

    // Index mapping
    static_assert(mapIdx<1>(Vec{1, 2, 3}, v) == Vec{23} && mapIdx<3>(Vec{23}, v) == Vec{1, 2, 3});
    static_assert(mapIdx<1>(Vec{9, 0, 1}, v) == Vec{109} && mapIdx<3>(Vec{109}, v) == Vec{9, 0, 1});
    static_assert(mapIdx<3>(w, v) == w && mapIdx<2>(V<0>{}, Vec{2, 2}) == V<2>{} && mapIdx<0>(v, v) == V<0>{});
    static_assert(mapIdxPitchBytes<1>(Vec{1, 2, 3}, Vec{100, 10, 4}) == Vec{123});
    static_assert(mapIdxPitchBytes<3>(Vec{123}, Vec{100, 10, 4}) == Vec{1, 2, 3});

    // core
    static_assert(core::divCeil(0, 4) == 0 && core::divCeil(8, 4) == 2 && core::divCeil(9, 4) == 3);
    static_assert(core::divCeil(INT_MAX, 2) == 1 << 30 && core::divCeil(-9, 4) == -2);
    static_assert(is_same_v<decltype(core::declval<int>()), int&&> && is_same_v<decltype(core::declval<int&>()), int&>);
    static_assert(core::intPow(3, 4) == 81 && core::intPow(0, 0) == 1);
    static_assert(core::nthRootFloor(80, 4) == 2 && core::nthRootFloor(81, 4) == 3 && core::nthRootFloor(0, 2) == 0);
    static_assert(core::nthRootFloor(UINT64_MAX, 2) == UINT32_MAX && core::nthRootFloor(INT_MAX, 1) == INT_MAX);
    static_assert(core::clipCast<unsigned>(-1) == 0 && core::clipCast<int>(UINT64_MAX) == INT_MAX);
    static_assert(core::clipCast<std::int8_t>(-200) == -128 && core::clipCast<std::int8_t>(-100) == -100);

    // meta
    using Mixed = tuple<int, float, long>;
    static_assert(std::is_base_of_v<std::false_type, meta::DependentFalseType<int>>);
    static_assert(is_same_v<meta::Filter<Mixed, std::is_integral>, tuple<int, long>>);
    static_assert(is_same_v<meta::Transform<Mixed, std::add_pointer_t>, tuple<int*, float*, long*>>);
    static_assert(is_same_v<meta::Apply<tuple<int, float>, std::pair>, std::pair<int, float>>);
    static_assert(is_same_v<meta::Concatenate<tuple<int>, tuple<>, tuple<float, long>>, Mixed>);
    static_assert(is_same_v<meta::Unique<tuple<int, float, int, long>>, Mixed> && is_same_v<meta::Front<Mixed>, int>);
    static_assert(meta::Contains<Mixed, long>::value && !meta::Contains<Mixed, char>::value);
    static_assert(is_same_v<
                  meta::CartesianProduct<tuple, tuple<int, char>, tuple<void*>, tuple<float, long>>,
                  tuple<
                      tuple<int, void*, float>,
                      tuple<char, void*, float>,
                      tuple<int, void*, long>,
                      tuple<char, void*, long>>>);
    static_assert(is_same_v<meta::CartesianProduct<tuple, tuple<int>, tuple<>>, tuple<>>);
    static_assert(meta::isList<tuple<>> && meta::isList<std::pair<int, int>> && !meta::isList<int>);
    static_assert(is_same_v<meta::ToTuple<int, float, long>, Mixed>);
    static_assert(is_same_v<meta::ToTuple<Mixed>, Mixed>);
    static_assert(is_same_v<meta::ToList<tuple, int>::type, tuple<int>>);
    static_assert(meta::IsSet<Mixed>::value);
    static_assert(!meta::IsParameterPackSet<int, char, int>::value);

    using Heir = meta::InheritFromList<tuple<std::true_type, PlatformCpu>>;
    static_assert(Heir::value);
    static_assert(meta::IsStrictBase<PlatformCpu, Heir>::value);
    static_assert(!meta::IsStrictBase<Heir, Heir const>::value);
    static_assert(!meta::IsStrictBase<Heir, PlatformCpu>::value);

    static_assert(meta::foldr(std::minus{}, 20, 7, 3, 1) == 20 - (7 - (3 - 1)));
    static_assert(meta::foldr(meta::min<int>{}, 4, 2, 3) == 2 && meta::foldr(meta::max<int>{}, 3, 4, 2) == 4);

    static_assert(is_same_v<meta::HigherMax<unsigned, int>, unsigned> && is_same_v<meta::LowerMax<unsigned, int>, int>);
    static_assert(
        is_same_v<meta::HigherMin<short, unsigned>, unsigned> && is_same_v<meta::LowerMin<short, unsigned>, short>);
    static_assert(is_same_v<meta::HigherMin<int, short>, short> && is_same_v<meta::LowerMin<int, short>, int>);
    static_assert(is_same_v<meta::HigherMin<unsigned, std::uint8_t>, unsigned>);
    static_assert(meta::NonZero<DimInt<3>>::value);
    static_assert(!meta::NonZero<DimInt<0>>::value);
    static_assert(!meta::NonZero<int>::value);

    using Around = std::integer_sequence<int, -1, 0, 1>;
    static_assert(is_same_v<meta::MakeIntegerSequenceOffset<int, -1, 3>, Around>);
    static_assert(is_same_v<meta::ConvertIntegerSequence<long, Around>, std::integer_sequence<long, -1, 0, 1>>);
    static_assert(meta::IntegerSequenceValuesUnique<Around>::value);
    static_assert(!meta::IntegralValuesUnique<int, 1, 2, 1>::value);
    static_assert(meta::IntegerSequenceValuesInRange<Around, int, -1, 1>::value);
    static_assert(!meta::IntegerSequenceValuesInRange<Around, int, 0, 1>::value);
    static_assert(!meta::IntegerSequenceValuesInRange<Around, int, -1, 0>::value);
    static_assert(meta::IsIntegralSuperset<std::int64_t, std::uint32_t>::value);
    static_assert(!meta::IsIntegralSuperset<std::uint64_t, char signed>::value);
    static_assert(!meta::IsIntegralSuperset<int, unsigned>::value);
    static_assert(meta::IsArrayOrVector<int[2]>::value);
    static_assert(meta::IsArrayOrVector<std::array<int, 2>>::value);
    static_assert(meta::IsArrayOrVector<std::vector<int>>::value);
    static_assert(meta::IsArrayOrVector<V<2>>::value);
    static_assert(!meta::IsArrayOrVector<int*>::value);

    TEST_CASE("a mutable vector hands out references", "[vec]")
    {
        V<4> vec;
        vec.w() = 1;
        vec[1] = 2;
        vec.get<2>() = 3;
        vec.back() = 4;
        CHECK(vec == Vec{1, 2, 3, 4});

        auto& [first, second, third, fourth] = vec;
        std::swap(first, fourth);
        std::reverse(vec.begin() + 1, vec.end() - 1);
        CHECK(vec == Vec{4, 3, 2, 1});
        CHECK(second - third == 1);
    }

    TEST_CASE("a vector prints in parentheses", "[vec]")
    {
        std::ostringstream text;
        text << v << Vec{1.5} << V<0>{} << V<1, unsigned char>{65};
        CHECK(text.str() == "(2, 3, 4)(1.5)(.)(65)");
    }

    TEST_CASE("ndLoopIncIdx and mapIdx follow nested loops", "[vec]")
    {
        std::vector<V<3>> expected;
        for(int z = 0; z != 2; ++z)
            for(int y = 0; y != 3; ++y)
                for(int x = 0; x != 4; ++x)
                {
                    V<1> const linear = expected.size();
                    expected.emplace_back(z, y, x);
                    CHECK(mapIdx<3>(linear, v) == expected.back());
                    CHECK(mapIdx<1>(expected.back(), v) == linear);
                }

        std::vector<V<3>> visited;
        meta::ndLoopIncIdx(v, [&](V<3> const& index) { visited.push_back(index); });
        meta::ndLoopIncIdx(w, [&](V<3> const& index) { visited.push_back(index); });
        CHECK(visited == expected);

        int scalarVisits = 0;
        meta::ndLoopIncIdx(V<0>{}, [&](V<0> const&) { ++scalarVisits; });
        CHECK(scalarVisits == 1);
    }

    static_assert(mapIdx<1, 3>(V<3>{1, 2, 3}, V<3>{2, 3, 4}) == V<1>{23});
    static_assert(mapIdxPitchBytes<2, 1, 2>(V<1>{19}, V<2>{8, 1}) == V<2>{2, 3});

    TEST_CASE("ndLoop nests its loops in the order given", "[meta]")
    {
        std::vector<V<3>> visited;
        auto const visit = [&](V<3> const& index) { visited.push_back(index); };
        meta::ndLoop(std::index_sequence<2, 0>{}, V<3>{2, 5, 3}, visit);
        meta::ndLoop(std::index_sequence<1, 2, 0>{}, V<3>{2, 0, 3}, visit);
        CHECK(visited == std::vector<V<3>>{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}, {0, 0, 2}, {1, 0, 2}});
    }

    TEST_CASE("forEachType names each type in order", "[meta]")
    {
        std::ostringstream text;
        auto const name = []<typename T>(std::ostream& out, char end) { out << core::demangled<T> << end; };
        meta::forEachType<tuple<unsigned, PlatformCpu>>(name, text, ';');
        CHECK(text.str() == "unsigned int;alpaka::PlatformCpu;");
    }
}
