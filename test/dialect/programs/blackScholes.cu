// SPDX-License-Identifier: MPL-2.0

// Option prices by the fast functions, against the closed form in double precision.

#include "support.h"

constexpr float rate = 0.02F, volatility = 0.3F;

__global__ void price(float2* prices, float3 const* options, unsigned n)
{
    unsigned const i = blockDim.x * blockIdx.x + threadIdx.x;
    if(i >= n)
        return;
    auto const [stock, strike, years] = options[i];
    float const spread = __fdividef(volatility, rsqrtf(years));
    float const d1 = __fdividef(__logf(stock / strike) + (rate + 0.5F * volatility * volatility) * years, spread);
    float const discounted = strike * __expf(-rate * years);
    float const call = stock * normcdff(d1) - discounted * normcdff(d1 - spread);
    prices[i] = make_float2(call, call - stock + discounted);
}

double callPrice(double stock, double strike, double years)
{
    auto const below = [](double d) { return erfc(-d / sqrt(2.0)) / 2; };
    double const spread = volatility * sqrt(years), d1 = (log(stock / strike) + rate * years) / spread + spread / 2;
    return stock * below(d1) - strike * exp(-rate * years) * below(d1 - spread);
}

int main()
{
    unsigned const n = 1000;
    auto const numbers = randomValues<float>(size_t{3} * n, 1000);
    std::vector<float3> options(n);
    for(size_t i = 0; i < n; ++i)
        options[i]
            = make_float3(5 + numbers[3 * i] / 40, 1 + numbers[3 * i + 1] / 10, 0.25F + numbers[3 * i + 2] / 100);

    DeviceArray<float3> const in(options);
    DeviceArray<float2> const out(n);
    price<<<(n + 127) / 128, 128>>>(out, in, n);
    auto const prices = out.download();
    double calls = 0, puts = 0, worst = 0;
    for(unsigned i = 0; i < n; ++i)
    {
        calls += prices[i].x;
        puts += prices[i].y;
        worst = fmax(worst, fabs(prices[i].x - callPrice(options[i].x, options[i].y, options[i].z)));
    }
    printf("mean call %.3f, mean put %.3f, close %d\n", calls / n, puts / n, worst < 1e-4);
}
