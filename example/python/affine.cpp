// SPDX-License-Identifier: MPL-2.0

//! \file
//! A Python extension with one kernel, which works in place on the matrices of NumPy, PyTorch and CuPy.

#include <alpaka/python.hpp>
// Python asks that its header come first.
#include <alpaka/parallel.hpp>

#include <cstddef>
#include <type_traits>
#include <vector>

struct Affine
{
    ALPAKA_FN_ACC void operator()(alpaka::Vec<alpaka::DimInt<2>, std::size_t> at, alpaka::Span<float, 2> x) const
    {
        x[at] = factor * x[at] + offset;
    }

    float factor;
    float offset;
};

namespace
{
    namespace python = alpaka::python;

    //! One for each device, made on first use. The GIL guards the list.
    template<typename TPlatform>
    auto executorOn(int ordinal)
    {
        auto const device = alpaka::getDevByIdx(TPlatform{}, static_cast<std::size_t>(ordinal));
        static std::vector<decltype(alpaka::Executor{device})> executors;
        for(auto const& ex : executors)
            if(ex.device() == device)
                return ex;
        return executors.emplace_back(device);
    }

    template<typename TExecutor>
    PyObject* applyOn(TExecutor const& ex, PyObject* array, Affine kernel, bool waits)
    {
        auto x = python::importArray<float, 2>(ex, array);
        alpaka::forEach(ex, x.extents(), kernel, x);
        if(waits)
            python::wait(ex);
        return python::exportArray(ex, x);
    }

    PyObject* apply(PyObject* /* module */, PyObject* arguments)
    {
        PyObject* array = nullptr;
        Affine kernel{};
        int waits = 1;
        if(PyArg_ParseTuple(arguments, "Off|p:apply", &array, &kernel.factor, &kernel.offset, &waits) == 0)
            return nullptr;
        return python::guarded(
            [&]
            {
                auto const [type, ordinal] = python::deviceOf(array);
                if(type == kDLCUDA || type == kDLCUDAManaged || type == kDLROCM)
                    return applyOn(
                        executorOn<alpaka::Platform<alpaka::Executor<>>>(ordinal), array, kernel, waits != 0);
                return applyOn(executorOn<alpaka::PlatformCpu>(0), array, kernel, waits != 0);
            });
    }

    PyMethodDef functions[]
        = {{"apply",
            &apply,
            METH_VARARGS,
            "apply(x, factor, offset, wait=True, /)\n--\n\n"
            "Sets a float32 matrix x to factor * x + offset, and returns it for any library's from_dlpack.\n"
            "If wait is false, only what from_dlpack makes of the result is ordered behind the kernel."},
           {}};

    PyModuleDef definition{PyModuleDef_HEAD_INIT, "affine", nullptr, -1, functions, nullptr, nullptr, nullptr, nullptr};
}

PyMODINIT_FUNC PyInit_affine()
{
    PyObject* created = PyModule_Create(&definition);
    int const version = std::is_same_v<alpaka::dlpack::Managed, DLManagedTensor> ? 0 : 1;
    if(created != nullptr && PyModule_AddIntConstant(created, "dlpack_version", version) != 0)
        Py_CLEAR(created);
    return created;
}
