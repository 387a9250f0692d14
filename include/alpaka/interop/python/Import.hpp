// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The consumer's side of the `__dlpack__` protocol.

#include <alpaka/interop/python/Interpreter.hpp>
// Python asks that its header come first.
#include <alpaka/interop/dlpack/Import.hpp>

#include <cstddef>

namespace alpaka::python
{
    //! Where an array is. Raises a TypeError for an object that does not speak DLPack.
    inline DLDevice deviceOf(PyObject* array)
    {
        if(PyObject_HasAttrString(array, "__dlpack_device__") == 0)
        {
            auto* const type = reinterpret_cast<PyObject*>(Py_TYPE(array));
            PyErr_Format(PyExc_TypeError, "alpaka::python: %R is no array, as it has no __dlpack_device__", type);
            throw Raised{};
        }
        auto const answer = detail::cpython::own(PyObject_CallMethod(array, "__dlpack_device__", nullptr));
        int type = 0;
        int id = 0;
        if(PyArg_Parse(answer.get(), "(ii):__dlpack_device__", &type, &id) == 0)
            throw Raised{};
        return {static_cast<DLDeviceType>(type), id};
    }
}

namespace alpaka::detail::cpython
{
    //! Calls `array.__dlpack__` in the newest way that both sides know.
    inline Reference requestCapsule(PyObject* array, PyObject* stream)
    {
        auto const method = own(PyObject_GetAttrString(array, "__dlpack__"));
        auto const none = own(PyTuple_New(0));
#ifdef DLPACK_FLAG_BITMASK_READ_ONLY
        auto const modern = own(Py_BuildValue(
            "{sO s(ii) sO}",
            "stream",
            stream,
            "max_version",
            DLPACK_MAJOR_VERSION,
            DLPACK_MINOR_VERSION,
            "copy",
            Py_False));
        if(PyObject* const capsule = PyObject_Call(method.get(), none.get(), modern.get());
           capsule != nullptr || PyErr_ExceptionMatches(PyExc_TypeError) == 0)
            return own(capsule);
        PyErr_Clear();
#endif
        return own(PyObject_Call(method.get(), none.get(), own(Py_BuildValue("{sO}", "stream", stream)).get()));
    }

    //! The capsule keeps a tensor that is refused, and deletes it.
    template<typename T, std::size_t N, typename TManaged, typename TQueue>
    auto consume(TQueue const& queue, PyObject* capsule)
    {
        auto* const managed = static_cast<TManaged*>(PyCapsule_GetPointer(capsule, freshName<TManaged>));
        if(managed == nullptr)
            throw python::Raised{};
        auto const release = [managed] { Deleters::call(&tensor::destroy<TManaged>, managed); };
        auto buffer = tensor::adopt<T, N>(queue, managed, release);
        PyCapsule_SetName(capsule, usedName<TManaged>);
        backEndOf(queue).hold(ViewInternals::owner(buffer));
        return buffer;
    }
}

namespace alpaka::python
{
    //! A buffer of a Python array's own elements, for a queue or executor, whose later work runs behind what the
    //! array's library has submitted. The array lives until the buffer has gone and that queue's work has ended.
    //! It refuses what dlpack::adopt does.
    template<typename T, std::size_t N, typename TQueue>
    [[nodiscard]] auto importArray(TQueue const& queue, PyObject* array)
    {
        namespace cpython = detail::cpython;
        cpython::Deleters::callLeft();
        detail::tensor::checkDevice(deviceOf(array), dlpack::deviceOf(queue));
        auto stream = cpython::own(Py_BuildValue("O", Py_None));
        if constexpr(!detail::DeviceOps<Dev<TQueue>>::isHost)
            stream = cpython::own(PyLong_FromSsize_t(dlpack::streamOf(queue)));
        auto const capsule = cpython::requestCapsule(array, stream.get());
        return PyCapsule_IsValid(capsule.get(), cpython::freshName<DLManagedTensor>) != 0
                 ? cpython::consume<T, N, DLManagedTensor>(queue, capsule.get())
                 : cpython::consume<T, N, dlpack::Managed>(queue, capsule.get());
    }
}
