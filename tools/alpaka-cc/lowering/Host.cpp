// SPDX-License-Identifier: MPL-2.0

#include "Host.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace alpaka::lowering
{
    namespace
    {
        //! It precedes the program's own constructors, which may launch.
        constexpr int registrationPriority = 101;

        class Connection
        {
        public:
            Connection(Module& host, Module const& device, Symbols const& symbols)
                : m_host(host)
                , m_device(device)
                , m_symbols(symbols)
                , m_builder(host.getContext())
            {
            }

            void replace(Function& registrations)
            {
                Function* const constructor = Function::Create(
                    FunctionType::get(m_builder.getVoidTy(), false), Function::InternalLinkage, "kernels", m_host);
                m_builder.SetInsertPoint(BasicBlock::Create(m_host.getContext(), "", constructor));
                for(Instruction const& call : instructions(registrations))
                    if(calleeOf(call) == "__cudaRegisterFunction")
                        addKernel(cast<CallInst>(call));
                    else if(calleeOf(call) == "__cudaRegisterVar")
                        addVariable(cast<CallInst>(call));
                    else if(calleeOf(call).starts_with("__cudaRegister"))
                        addReference(cast<CallInst>(call));
                m_builder.CreateRetVoid();
                appendToGlobalCtors(m_host, constructor, registrationPriority);
            }

        private:
            // Each of these calls has a handle, the host's symbol, and twice its name on the device.
            static StringRef deviceNameIn(CallInst const& call)
            {
                StringRef name;
                getConstantStringInfo(call.getArgOperand(2), name);
                return name;
            }

            GlobalVariable* declare(StringRef name)
            {
                return cast<GlobalVariable>(m_host.getOrInsertGlobal(name, m_builder.getInt8Ty()));
            }

            //! A kernel that only the host's side has seen stays unknown, and its launch fails as on a GPU.
            void addKernel(CallInst const& call)
            {
                StringRef const name = deviceNameIn(call);
                if(Function const* const kernel = m_device.getFunction(name);
                   kernel == nullptr || kernel->isDeclaration())
                    return;
                auto* const stub = cast<Function>(call.getArgOperand(1));
                callEngine(
                    m_builder,
                    "alpakaRegisterKernel",
                    m_builder.getVoidTy(),
                    {stub, declare(m_symbols.betweenSides(name))});
                // A plain C++ file knows the kernel by its own name, which clang does not give to the stub.
                if(!stub->isDiscardableIfUnused() && m_host.getNamedValue(name) == nullptr)
                    GlobalAlias::create(name, stub);
            }

            void addVariable(CallInst const& call)
            {
                auto& shadow = *cast<GlobalVariable>(call.getArgOperand(1));
                GlobalVariable const* variable = m_device.getNamedGlobal(deviceNameIn(call));
                if(variable
                   == nullptr) // With -rdc a static one gets a suffix, but only on a side that sees the host use it.
                    variable = m_device.getNamedGlobal(shadow.getName());
                bool const isInOtherFile = !cast<Constant>(call.getArgOperand(4))->isNullValue();
                if(variable != nullptr && isKnownToHost(*variable))
                    shadow.setName(m_symbols.ofVariable(*variable));
                else if(!isInOtherFile)
                    return;
                shadow.setInitializer(nullptr);
                shadow.setComdat(nullptr);
                shadow.setLinkage(GlobalValue::ExternalLinkage);
                shadow.setVisibility(GlobalValue::DefaultVisibility);
                shadow.setDSOLocal(false);
                shadow.clearMetadata();
            }

            //! A reference to a texture or a surface is the host's variable, which the device's side reads.
            void addReference(CallInst const& call)
            {
                if(auto* const reference = cast<GlobalVariable>(call.getArgOperand(1)); !reference->isDeclaration())
                    GlobalAlias::create(
                        GlobalValue::ExternalLinkage, m_symbols.betweenSides(deviceNameIn(call)), reference)
                        ->setVisibility(GlobalValue::HiddenVisibility);
            }

            Module& m_host;
            Module const& m_device;
            Symbols const& m_symbols;
            IRBuilder<> m_builder;
        };

        void removeRegistration(Module& host)
        {
            // The list of constructors names this one, so it stays, empty.
            if(Function* const constructor = host.getFunction("__cuda_module_ctor"))
            {
                constructor->deleteBody();
                constructor->setLinkage(Function::InternalLinkage);
                IRBuilder<>{BasicBlock::Create(host.getContext(), "", constructor)}.CreateRetVoid();
            }
            for(GlobalAlias& alias : make_early_inc_range(host.aliases()))
                if(alias.getName().starts_with("__fatbinwrap"))
                    alias.eraseFromParent();
            for(StringRef const name : {"__cuda_module_dtor", "__cuda_register_globals", "__cuda_fatbin_wrapper"})
                if(GlobalValue* const unused = host.getNamedValue(name))
                    unused->eraseFromParent();
        }
    }

    void connectHost(Module& host, Module const& device, Symbols const& symbols)
    {
        if(Function* const registrations = host.getFunction("__cuda_register_globals"))
            Connection{host, device, symbols}.replace(*registrations);
        removeRegistration(host);
    }
}
