// SPDX-License-Identifier: MPL-2.0

//! \file
//! Textures. The software sampler is checked against a model, and on a GPU against the hardware too.

#include "parallel/Parallel.hpp"
#include "parallel/TextureModel.hpp"

#include <alpaka/api/host/launch/Exec.hpp>
#include <alpaka/texture.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <random>
#include <type_traits>
#include <vector>

namespace textureTest
{
    using namespace alpaka;
    namespace test = ::test;
    using test::Channels;

    template<typename T, std::size_t N>
    using VecOf = Vec<DimInt<N>, T>;

    constexpr bool onGpu = !std::is_same_v<Executor<>::Device, DevCpu>;
    constexpr std::array addresses
        = {TextureAddress::Clamp, TextureAddress::Border, TextureAddress::Wrap, TextureAddress::Mirror};

    DevCpu host()
    {
        return getDevByIdx(PlatformCpu{}, 0);
    }

    struct Request
    {
        float at[3]; //!< x, y and z.
        int layer;
    };

    struct Take
    {
        template<typename T, std::size_t N, TextureKind TKind>
        ALPAKA_FN_HOST_ACC static Channels sample(Sampler<T, N, TKind> const& texture, Request const& request)
        {
            constexpr std::size_t count = TKind == TextureKind::Plain || TKind == TextureKind::Layered ? N : 3;
            VecOf<float, count> point;
            for(std::size_t d = 0; d != count; ++d)
                point[d] = request.at[count - 1 - d];
            T value;
            if constexpr(TKind == TextureKind::Plain || TKind == TextureKind::Cubemap)
                value = texture(point);
            else
                value = texture(request.layer, point);
            if constexpr(std::is_arithmetic_v<T>)
                return Channels{1.0 * value};
            else if constexpr(Dim<T>::value == 2)
                return Channels{1.0 * value[0], 1.0 * value[1]};
            else
                return Channels{1.0 * value[0], 1.0 * value[1], 1.0 * value[2], 1.0 * value[3]};
        }

        template<typename TSampler>
        ALPAKA_FN_ACC void operator()(std::size_t i, TSampler texture, Span<Request const> in, Span<Channels> out) const
        {
            out[i] = sample(texture, in[i]);
        }
    };

    using Requests = std::vector<Request>;
    using Samples = std::vector<Channels>;

    //! A texture of random texels, free of its types.
    struct Subject
    {
        test::TextureModel model;
        int layers;
        bool isCubemap;
        bool givesFloats;
        double filterError; //!< What rounding a blend to the format may cost, with texels between -1 and 1.
        std::function<Samples(Sampling const&, Requests const&)> inSoftware;
        std::function<Samples(Sampling const&, Requests const&)> inHardware;
    };

    int countDifferences(Samples const& a, Samples const& b, double tolerance)
    {
        auto const agree = [&](double x, double y) { return std::abs(x - y) <= tolerance; };
        int count = 0;
        for(std::size_t i = 0; i != a.size(); ++i)
            count += std::equal(a[i].begin(), a[i].end(), b.at(i).begin(), agree) ? 0 : 1;
        return count;
    }

    //! The points lie just off the quarters of texels, to which 8-bit weights must round them.
    void checkAgainstModel(Subject const& subject, Sampling const& how, std::mt19937& random)
    {
        auto const between = [&](int low, int high) { return std::uniform_int_distribution{low, high}(random); };
        auto const& model = subject.model;
        Requests requests(200);
        Samples expected;
        for(auto& request : requests)
        {
            std::array<double, 3> position{};
            std::array<double, 3> at{};
            for(std::size_t d = 0; d != 3; ++d)
            {
                int const quarters = 4 * model.extent[d];
                position[d]
                    = (subject.isCubemap ? between(0, quarters - 1) : between(-3 * quarters, 3 * quarters)) / 4.;
                at[d] = (position[d] + 0x1p-10) / (how.normalized || subject.isCubemap ? model.extent[d] : 1);
            }
            request.layer = between(-1, subject.layers);
            int image = request.layer < 0 || request.layer == subject.layers ? subject.layers - 1 : request.layer;
            if(subject.isCubemap)
            {
                image = 6 * image + between(0, 5);
                at = test::directionOf(image % 6, 2 * at[0] - 1, 2 * at[1] - 1);
            }
            int const length = subject.isCubemap ? between(1, 99) : 1;
            for(std::size_t d = 0; d != 3; ++d)
                request.at[d] = static_cast<float>(at[d] * length);
            expected.push_back(model.sample(how, image, position));
            for(double& channel : expected.back())
                channel = subject.givesFloats ? std::max(channel, -1.0) : channel; // the lowest signed integer
        }
        double const tolerance = how.filter == TextureFilter::Linear ? subject.filterError : 0x1p-24;
        CHECK(countDifferences(expected, subject.inSoftware(how, requests), tolerance) == 0);
    }

    //! Point samples must be equal. A GPU's division is not exact, so it may aim a little differently at a cubemap.
    void checkAgainstHardware(Subject const& subject, Sampling const& how, std::mt19937& random)
    {
        constexpr float infinity = std::numeric_limits<float>::infinity();
        constexpr std::array odd{0.F, 1.F, -1.F, -1e-9F, -1e-42F, 3e9F, -1e30F, infinity, -infinity, NAN};
        Requests requests(20'000);
        for(auto& request : requests)
        {
            request.layer = static_cast<int>(random() % 6) - 1;
            for(std::size_t d = 0; d != 3; ++d)
            {
                auto const extent = how.normalized || subject.isCubemap ? 1 : subject.model.extent[d];
                request.at[d] = std::uniform_real_distribution{-2.F, 2.F}(random) * static_cast<float>(extent);
                if(!subject.isCubemap && random() % 50 == 0)
                    request.at[d] = odd[random() % odd.size()];
            }
        }
        auto const software = subject.inSoftware(how, requests);
        auto const hardware = subject.inHardware(how, requests);
        double const tolerance = how.filter == TextureFilter::Linear ? subject.filterError : 0;
        CHECK(countDifferences(software, hardware, tolerance) <= (subject.isCubemap ? 20 : 0));
    }

    void checkEveryMode(Subject const& subject)
    {
        std::mt19937 random{7};
        for(auto const filter : {TextureFilter::Point, TextureFilter::Linear})
            for(bool const normalized : {false, true})
            {
                if(filter == TextureFilter::Linear && !subject.givesFloats)
                    continue;
                std::size_t const count = subject.isCubemap ? 1 : normalized ? 4 : 2;
                for(std::size_t mix = 0; mix != count * count; ++mix)
                {
                    auto const along = [&](std::size_t d) { return addresses[(mix + mix / count * d) % count]; };
                    Sampling const how{filter, {along(2), along(1), along(0)}, normalized};
                    CAPTURE(subject.model.extent, filter, normalized, mix);
                    if(std::ranges::max(subject.model.extent) < 1000) // beyond, a coordinate is too coarse for it
                        checkAgainstModel(subject, how, random);
                    if(onGpu)
                        checkAgainstHardware(subject, how, random);
                }
            }
    }

    template<typename TTexel, typename T, std::size_t N, TextureKind TKind = TextureKind::Plain, typename TExtent>
    void checkTexture(TExtent const& extent, double filterError = 0)
    {
        using Channel = detail::ChannelOf<TTexel>;
        using Handle = Sampler<T, N, TKind>;
        constexpr bool givesFloats = std::is_same_v<detail::ChannelOf<T>, float>;
        constexpr bool isCubemap = TKind == TextureKind::Cubemap || TKind == TextureKind::LayeredCubemap;
        int const layers = TKind == TextureKind::Plain ? 1 : extent[0] / (isCubemap ? 6 : 1);
        Subject subject{{{1, 1, 1}, N, {}}, layers, isCubemap, givesFloats, filterError, {}, {}};
        for(std::size_t d = 0; d != N; ++d)
            subject.model.extent[d] = extent[Dim<TExtent>::value - 1 - d];

        std::mt19937 random{1};
        auto texels = allocBuf<TTexel, int>(host(), extent);
        auto* channel = reinterpret_cast<Channel*>(texels.data());
        subject.model.texels.resize(static_cast<std::size_t>(extent.prod()));
        for(auto& texel : subject.model.texels)
            for(std::size_t k = 0; k != detail::channelsOf<TTexel>; ++k, ++channel)
                if constexpr(std::is_integral_v<Channel>)
                {
                    texel[k] = *channel = static_cast<Channel>(random());
                    if(givesFloats)
                        texel[k] /= std::numeric_limits<Channel>::max();
                }
                else
                    texel[k] = *channel = std::uniform_real_distribution{-1.F, 1.F}(random);

        subject.inSoftware = [&](Sampling const& how, Requests const& requests)
        {
            QueueCpuBlocking queue{host()};
            auto const texture = allocTexture<TTexel, Handle>(queue, extent, how);
            memcpy(queue, texture, texels);
            Samples samples(requests.size());
            for(std::size_t i = 0; i != requests.size(); ++i)
                samples[i] = Take::sample(texture.sampler(), requests[i]);
            return samples;
        };
        if constexpr(onGpu && sizeof(T) != 0)
            subject.inHardware = [&, ex = Executor<>{}](Sampling const& how, Requests const& requests)
            {
                auto out = alloc<Channels>(ex, requests.size());
                forEach(ex, requests.size(), Take{}, uploadTexture<Handle>(ex, texels, how), upload(ex, requests), out);
                return download(ex, out);
            };
        checkEveryMode(subject);
    }

    TEST_CASE("textures of every shape and format are sampled as documented, in every mode", "[texture][large]")
    {
        using Float2 = VecOf<float, 2>;
        using Float4 = VecOf<float, 4>;
        checkTexture<float, float, 1>(Vec{13}, 0x1p-23);
        checkTexture<float, float, 1>(Vec{1}, 0x1p-23);
        checkTexture<VecOf<std::uint8_t, 4>, Float4, 2>(Vec{7, 12}, 0x1p-16);
        checkTexture<Float4, Float4, 2>(Vec{1, 300}, 0x1p-22);
        checkTexture<VecOf<std::int16_t, 2>, VecOf<std::int16_t, 2>, 2>(Vec{5, 3});
        checkTexture<Float2, Float2, 3>(Vec{5, 6, 7}, 0x1p-22);
        checkTexture<VecOf<Half, 2>, Float2, 3>(Vec{2, 9, 3}, 0x1p-11);
        checkTexture<std::uint32_t, std::uint32_t, 1, TextureKind::Layered>(Vec{3, 9});
        checkTexture<std::int8_t, float, 2, TextureKind::Layered>(Vec{4, 5, 6}, 0x1.1p-15);
        checkTexture<std::uint16_t, float, 2, TextureKind::Cubemap>(Vec{6, 5, 5}, 0x1p-16);
        checkTexture<std::int16_t, float, 2, TextureKind::LayeredCubemap>(Vec{18, 4, 4}, 0x1p-15);
    }

    TEST_CASE("the software sampler and the GPU agree on long textures too", "[texture][large]")
    {
        if(!onGpu)
            SKIP("there is no GPU to compare with");
        // Either side of the extents at which normalised coordinates gain a bit.
        for(int const width : {8192, 8193, 65536, 65537})
            checkTexture<float, float, 1>(Vec{width}, 0x1p-23);
        for(int const depth : {2050, 2303, 16384, 16385})
            checkTexture<VecOf<float, 2>, VecOf<float, 2>, 3>(Vec{depth, 2, 3}, 0x1p-22);
    }

    TEST_CASE("the software sampler rounds its weights as an H100 does", "[texture]")
    {
        QueueCpuBlocking queue{host()};
        auto const texture = allocTexture<float>(host(), Vec{2, 2, 2}, {.filter = TextureFilter::Linear});
        auto const weightsAt = [&](float z, float y, float x)
        {
            std::vector<float> weights;
            for(std::size_t corner = 0; corner != 8; ++corner)
            {
                std::array<float, 8> texels{};
                texels[corner] = 256;
                memcpy(queue, texture, Span{texels.data(), Vec{2, 2, 2}});
                weights.push_back(texture.sampler()(0.5F + z / 256, 0.5F + y / 256, 0.5F + x / 256));
            }
            return weights;
        };
        CHECK(weightsAt(39, 162, 137) == std::vector<float>{37, 43, 64, 73, 7, 8, 11, 13});
        CHECK(weightsAt(203, 216, 145) == std::vector<float>{4, 5, 19, 25, 14, 18, 74, 97});

        std::vector<float> holes(8, NAN);
        holes[5] = 3;
        memcpy(queue, texture, Span{holes.data(), Vec{2, 2, 2}});
        CHECK(texture.sampler()(1.5F, 0.5F, 1.5F) == 3);
    }

    template<typename TChannel, int TChannels, typename TResult = float>
    void checkDirectDecoder(std::mt19937& random)
    {
        namespace sampling = detail::sampling;
        using Decoder = sampling::DirectDecoder<TResult, TChannels>;
        constexpr bool isNormalised = std::is_integral_v<TChannel> && std::is_same_v<TResult, float>;
        auto const codec = sampling::codecOf<TChannel, TChannels, isNormalised>();
        auto const wordsOf = [](sampling::Texel texel) { return std::array{texel[0], texel[1], texel[2], texel[3]}; };

        std::array<char, 32> bytes{};
        for(char& byte : bytes)
            byte = static_cast<char>(random() & 0xbfU); // so that no Half is infinite or NaN
        sampling::Quad const quad{{bytes.data(), &bytes[8], &bytes[16], &bytes[24]}, {10, 20, 100, 126}};
        for(char const* const texel : quad.texels)
            CHECK(wordsOf(Decoder::read(codec, texel)) == wordsOf(codec.read(texel)));
        if constexpr(std::is_same_v<TResult, float>)
            CHECK(wordsOf(Decoder::blend(codec, &quad, 1)) == wordsOf(codec.blend(&quad, 1)));
    }

    TEST_CASE("a GPU that samples in software decodes each format as the host does", "[texture]")
    {
        std::mt19937 random{3};
        checkDirectDecoder<Half, 2>(random);
        checkDirectDecoder<std::int8_t, 4>(random);
        checkDirectDecoder<std::uint8_t, 4>(random);
        checkDirectDecoder<std::int16_t, 2>(random);
        checkDirectDecoder<std::uint16_t, 2>(random);
        checkDirectDecoder<std::int16_t, 2, std::int16_t>(random);
    }

    //! Adds the mean of each pair of neighbours.
    struct AddMeans
    {
        ALPAKA_FN_ACC void operator()(int i, Sampler<float> line, Span<float> out) const
        {
            out[i] += line(i + 1);
        }

        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Sampler<float> line, Span<float> out) const
        {
            for(auto const i : uniformElements(acc, line.extents().x() - 1))
                (*this)(i, line, out);
        }
    };

    TEST_CASE("a texture lives as long as the work and the graphs that sample it", "[texture]")
    {
        Executor const ex;
        Sampling const linear{.filter = TextureFilter::Linear};
        auto out = upload(ex, {0.F, 0.F});
        forEach(ex, 2, AddMeans{}, uploadTexture(ex, std::vector{1.F, 3.F, 7.F}, linear), out);
        launch(ex, 2, 1, AddMeans{}, uploadTexture(ex, std::vector{10.F, 30.F, 70.F}, linear), out);
        CHECK(download(ex, out) == std::vector{22.F, 55.F});

        std::vector source{0.F, 0.F, 0.F};
        Graph const graph{
            ex,
            [&]
            {
                auto const texture = allocTexture<float>(ex, 3, linear);
                memcpy(ex, texture, source);
                forEach(ex, 2, AddMeans{}, texture, out);
            }};
        source[1] = 200;
        graph.replay();
        graph.replay();
        CHECK(download(ex, out) == std::vector{222.F, 255.F});

        auto const texture = uploadTexture(ex, source, linear);
        CHECK(getDev(texture) == ex.device());
        exec<Executor<>::Acc<DimInt<1>, int>>(
            ex.queue(), WorkDivMembers<DimInt<1>, int>{1, 1, 2}, AddMeans{}, texture.sampler(), span(out));
        CHECK(download(ex, out) == std::vector{322.F, 355.F});
    }

    TEST_CASE("memcpy moves texels to and from views with gaps", "[texture]")
    {
        Executor const ex;
        auto const numbers = test::ascending<float>(200);
        // Planes that are no whole number of rows apart.
        Span const source{numbers.data(), Vec{2, 2, 3}, Vec{52, 20, 4}};
        auto const texture = allocTexture<float>(ex, source.extents());
        memcpy(ex, texture, source);
        auto padded = alloc<float>(ex, Vec{3, 3, 4});
        auto const window = span(padded).slice(Vec{1, 0, 1}, Vec{2, 2, 3});
        memcpy(ex, window, texture);
        CHECK(download(ex, window) == std::vector<float>{0, 1, 2, 5, 6, 7, 13, 14, 15, 18, 19, 20});

        auto const layers = allocTexture<float, Sampler<float, 1, TextureKind::Layered>>(ex, Vec{2, 3});
        memcpy(ex, layers, window[1]);
        std::vector<float> back(7, -1);
        memcpy(ex, Span{back.data(), Vec{2, 3}, Vec{16, 4}}, layers);
        wait(ex);
        CHECK(back == std::vector<float>{13, 14, 15, -1, 18, 19, 20});
    }

    TEST_CASE("a texture refuses what a GPU would not honour", "[texture]")
    {
        Executor const ex;
        using Cube = Sampler<float, 2, TextureKind::Cubemap>;
        auto const cube = [&](int faces, int height, Sampling const& how)
        { return allocTexture<float, Cube>(ex, Vec{faces, height, 4}, how); };
        CHECK_THROWS_WITH(allocTexture<float>(ex, Vec{3, 0, 3}), ContainsSubstring("(3, 0, 3); no extent may be zero"));
        CHECK_THROWS_WITH(allocTexture<float>(ex, -1), ContainsSubstring("is negative"));
        CHECK_THROWS_WITH(allocTexture<float>(ex, 131073), ContainsSubstring("131072 texels"));
        CHECK_THROWS_WITH(cube(5, 4, {}), ContainsSubstring("six square faces"));
        CHECK_THROWS_WITH(cube(6, 3, {}), ContainsSubstring("six square faces"));
        CHECK_THROWS_WITH(
            cube(6, 4, {.address = TextureAddress::Border}), ContainsSubstring("faces of a cubemap clamp"));
        CHECK_THROWS_WITH(
            allocTexture<float>(ex, 4, {.address = TextureAddress::Mirror}),
            ContainsSubstring("needs normalised coordinates"));
        CHECK_THROWS_WITH(
            allocTexture<int>(ex, 4, {.filter = TextureFilter::Linear}), ContainsSubstring("has no linear filter"));
        CHECK_THROWS_WITH(
            memcpy(ex, allocTexture<float>(ex, 4), std::vector<float>(5)),
            ContainsSubstring("extent (5) differs from the texture's (4)"));
    }
}
