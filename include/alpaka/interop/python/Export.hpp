// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The producer's side of the `__dlpack__` protocol.

#include <alpaka/interop/python/Interpreter.hpp>
// Python asks that its header come first.
#include <alpaka/api/host/memory/Views.hpp>
#include <alpaka/interop/dlpack/Export.hpp>
#include <alpaka/interop/dlpack/Import.hpp>

#include <functional>
#include <memory>
#include <utility>

namespace alpaka::detail::cpython
{
    //! A capsule that deletes its tensor unless a consumer has taken that.
    template<typename TManaged>
    PyObject* encapsulate(TManaged* managed)
    {
        auto const destroy = [](PyObject* capsule)
        {
            if(PyCapsule_IsValid(capsule, freshName<TManaged>) != 0)
                tensor::destroy<TManaged>(PyCapsule_GetPointer(capsule, freshName<TManaged>));
        };
        PyObject* const capsule = PyCapsule_New(managed, freshName<TManaged>, destroy);
        if(capsule == nullptr)
            tensor::destroy<TManaged>(managed);
        return capsule;
    }

    //! A view whose types are erased.
    struct ErasedView
    {
        DLDevice device;
        std::function<PyObject*(dlpack::Stream, bool isVersioned)> capsule;
    };

    //! The Python type `alpaka.Array`, which has the protocol's two methods and nothing else.
    struct Array
    {
        PyObject head;
        ErasedView* erased;

        static PyObject* make(ErasedView erased)
        {
            auto owned = std::make_unique<ErasedView>(std::move(erased));
            PyObject* const self = own(PyType_GenericAlloc(type(), 0)).release();
            viewOf(self) = owned.release();
            return self;
        }

    private:
        static ErasedView*& viewOf(PyObject* self)
        {
            return reinterpret_cast<Array*>(self)->erased;
        }

        static void destroy(PyObject* self)
        {
            PyTypeObject* const ownType = Py_TYPE(self);
            delete viewOf(self);
            PyObject_Free(self);
            Py_DecRef(reinterpret_cast<PyObject*>(ownType));
        }

        static PyObject* device(PyObject* self, PyObject* /* no arguments */)
        {
            auto const [deviceType, id] = viewOf(self)->device;
            return Py_BuildValue("(ii)", static_cast<int>(deviceType), id);
        }

        //! An argument that is a pair of integers, or None.
        static std::pair<int, int> pairOr(std::pair<int, int> pair, PyObject* argument)
        {
            if(argument != Py_None && PyArg_Parse(argument, "(ii):__dlpack__", &pair.first, &pair.second) == 0)
                throw python::Raised{};
            return pair;
        }

        static PyObject* share(PyObject* self, PyObject* arguments, PyObject* keywords)
        {
            static char const* names[] = {"stream", "max_version", "dl_device", "copy", nullptr};
            PyObject* stream = Py_None;
            PyObject* version = Py_None;
            PyObject* target = Py_None;
            int copies = 0;
            if(PyArg_ParseTupleAndKeywords(
                   arguments,
                   keywords,
                   "|$OOOp:__dlpack__",
                   const_cast<char**>(names),
                   &stream,
                   &version,
                   &target,
                   &copies)
               == 0)
                return nullptr;
            return python::guarded(
                [&]
                {
                    ErasedView const& erased = *viewOf(self);
                    std::pair<int, int> const home{erased.device.device_type, erased.device.device_id};
                    if(copies != 0 || pairOr(home, target) != home)
                        tensor::refuse(
                            {"the array is on ",
                             tensor::nameOf(erased.device),
                             ", and makes no copy; import it, then copy it"});
                    auto const number = stream == Py_None ? dlpack::defaultStream : PyLong_AsSsize_t(stream);
                    if(PyErr_Occurred() != nullptr)
                        throw python::Raised{};
                    return erased.capsule(number, pairOr({0, 0}, version).first >= 1);
                });
        }

        static PyTypeObject* type()
        {
            static PyMethodDef methods[]
                = {{"__dlpack__",
                    reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(&share)),
                    METH_VARARGS | METH_KEYWORDS,
                    nullptr},
                   {"__dlpack_device__", &device, METH_NOARGS, nullptr},
                   {}};
            static PyType_Slot slots[]
                = {{Py_tp_dealloc, reinterpret_cast<void*>(&destroy)}, {Py_tp_methods, +methods}, {}};
            static PyType_Spec spec{
                "alpaka.Array", sizeof(Array), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
            // The type is not created in this variable's initialiser: Python may pass the GIL to another thread, which
            // would then block on the variable's guard.
            static PyObject* created = nullptr;
            if(created == nullptr)
                created = own(PyType_FromSpec(&spec)).release();
            return reinterpret_cast<PyTypeObject*>(created);
        }
    };
}

namespace alpaka::python
{
    //! A new reference to an object that any library's `from_dlpack` takes. Each such call is a dlpack::share, so the
    //! consumer's work runs behind what the queue or executor has been given by then.
    template<typename TQueue, typename TView, typename... TOwner>
    [[nodiscard]] PyObject* exportArray(TQueue const& queue, TView&& view, TOwner... owner)
    {
        namespace cpython = detail::cpython;
        auto const kept = detail::tensor::keep(view, std::move(owner)...);
        auto plain = createView(
            getDev(view), getPtrNative(view), detail::sizesOf("exportArray", view), detail::pitchesOf(view));
        auto capsule = [queue, plain, kept](dlpack::Stream stream, bool isVersioned) mutable
        {
            if(detail::DeviceOps<Dev<TView>>::isHost && stream != dlpack::noStream)
                python::wait(queue); // `share` would hold the GIL meanwhile
            return isVersioned ? cpython::encapsulate(dlpack::share(queue, stream, plain, kept))
                               : cpython::encapsulate(dlpack::share<DLManagedTensor>(queue, stream, plain, kept));
        };
        return cpython::Array::make({dlpack::deviceOf(view), std::move(capsule)});
    }
}
