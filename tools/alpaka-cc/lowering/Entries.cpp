// SPDX-License-Identifier: MPL-2.0

#include "Entries.hpp"

#include "../../../include/alpaka/dialect/engine/CompiledKernel.hpp"
#include "Retarget.hpp"
#include "Waits.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <cstdlib>

namespace alpaka::lowering
{
    namespace
    {
        constexpr StringLiteral listOfKernels = "alpaka.kernels";

        std::string readableName(StringRef mangled)
        {
            ItaniumPartialDemangler demangler;
            auto text = mangled.split(".intern.").first.split("__intern__").first.str();
            if(demangler.partialDemangle(text.c_str()))
                return text;
            std::unique_ptr<char, decltype(&std::free)> const name{
                demangler.getFunctionName(nullptr, nullptr), &std::free};
            return name.get();
        }

        struct Parameter
        {
            std::uint64_t offset;
            std::uint64_t bytes;
            bool isStruct;
        };

        SmallVector<Parameter> layOutParameters(Function const& kernel)
        {
            SmallVector<Parameter> parameters;
            std::uint64_t end = 0;
            for(Argument const& parameter : kernel.args())
            {
                Attribute const ofStruct = kernel.getAttributes().getParamAttr(parameter.getArgNo(), structBytesKey);
                std::uint64_t bytes = kernel.getDataLayout().getTypeAllocSize(parameter.getType());
                if(ofStruct.isValid())
                    ofStruct.getValueAsString().getAsInteger(10, bytes);
                parameters.push_back({alignTo(end, 8), bytes, ofStruct.isValid()});
                end = parameters.back().offset + bytes;
            }
            return parameters;
        }

        class Patterns
        {
        public:
            explicit Patterns(Module& module)
                : m_module(module)
                , m_placeholder(*module.getFunction("alpakaKernel"))
                , m_builder(module.getContext())
            {
                for(User* const call : m_placeholder.users())
                    m_functions.insert(cast<Instruction>(call)->getFunction());
                for(unsigned i = 0; i != m_functions.size(); ++i)
                    for(User* const user : m_functions[i]->users())
                        m_functions.insert(cast<Instruction>(user)->getFunction());
            }

            void instantiate(Function& kernel, KernelEntry const& entry)
            {
                kernel.setCallingConv(CallingConv::C);
                if(!kernel.hasOptNone())
                    kernel.removeFnAttr(Attribute::NoInline);
                auto const parameters = layOutParameters(kernel);
                Constant* const name = m_builder.CreateGlobalString(entry.name, "", 0, &m_module);

                ValueToValueMapTy copies;
                if(Value* const placeholder = m_module.getNamedValue("alpakaKernelName")) // Only the loops need it.
                    copies[placeholder] = name;
                copyPatterns(copies);
                for(User* const call : to_vector(m_placeholder.users()))
                    if(!m_functions.contains(cast<Instruction>(call)->getFunction()))
                        callKernel(*cast<CallBase>(call), kernel, parameters);

                auto const copyOf = [&](Function* pattern) -> Constant*
                {
                    return pattern != nullptr ? cast<Constant>(copies[pattern])
                                              : Constant::getNullValue(name->getType());
                };
                Constant* const compiled = ConstantStruct::getAnon(
                    {name,
                     tableOf(parameters),
                     copyOf(m_module.getFunction("alpakaRunThread")),
                     copyOf(entry.mayWait ? nullptr : m_module.getFunction("alpakaRunAsLoops")),
                     m_builder.getInt32(static_cast<unsigned>(parameters.size())),
                     m_builder.getInt8(entry.mayWait ? 1 : 0)});
                define(compiled, GlobalValue::ExternalLinkage, entry.symbol)
                    ->setVisibility(GlobalValue::HiddenVisibility);
                if(entry.mayWait)
                    m_module.getContext().diagnose(
                        OptimizationRemarkMissed{"alpaka-loops", "Fibers", &kernel}
                        << entry.name + " runs on fibers, since a thread may wait for another without a barrier");
            }

            //! Hides the engine's functions too, as each file has its own.
            void remove()
            {
                for(Function* const pattern : m_functions)
                    pattern->dropAllReferences();
                for(Function* const pattern : m_functions)
                    pattern->eraseFromParent();
                for(Function& function : m_module)
                    if(!function.isDeclaration() && function.getName().starts_with("alpaka"))
                        function.setLinkage(GlobalValue::InternalLinkage);
            }

        private:
            void copyPatterns(ValueToValueMapTy& functions)
            {
                for(Function* const pattern : m_functions)
                    functions[pattern] = Function::Create(
                        pattern->getFunctionType(), Function::ExternalLinkage, pattern->getName(), m_module);
                for(Function* const pattern : m_functions)
                {
                    ValueToValueMapTy copies;
                    copies.insert(functions.begin(), functions.end());
                    auto* const copy = cast<Function>(functions[pattern]);
                    for(auto const [old, own] : zip(pattern->args(), copy->args()))
                        copies[&old] = &own;
                    SmallVector<ReturnInst*> returns;
                    CloneFunctionInto(copy, pattern, copies, CloneFunctionChangeType::GlobalChanges, returns);
                    copy->setLinkage(Function::InternalLinkage);
                }
            }

            //! The placeholder gets a copy of the leading arguments, and all of them.
            void callKernel(CallBase& placeholder, Function& kernel, ArrayRef<Parameter> parameters)
            {
                m_builder.SetInsertPoint(&placeholder);
                SmallVector<Value*> arguments;
                for(auto const [parameter, layout] : zip(kernel.args(), parameters))
                {
                    Value* const memory = placeholder.getArgOperand(
                        layout.offset + layout.bytes <= detail::dialect::leadingArgumentBytes ? 0 : 1);
                    Value* const address = m_builder.CreateInBoundsPtrAdd(memory, m_builder.getInt64(layout.offset));
                    arguments.push_back(
                        layout.isStruct
                            ? address
                            : m_builder.CreateAlignedLoad(parameter.getType(), address, Align::Constant<8>()));
                }
                CallBase* call = nullptr;
                if(auto* const invocation = dyn_cast<InvokeInst>(&placeholder))
                    call = m_builder.CreateInvoke(
                        &kernel, invocation->getNormalDest(), invocation->getUnwindDest(), arguments);
                else
                    call = m_builder.CreateCall(&kernel, arguments);
                if(!kernel.hasOptNone())
                    call->addFnAttr(Attribute::AlwaysInline);
                placeholder.eraseFromParent();
            }

            Constant* tableOf(ArrayRef<Parameter> parameters)
            {
                SmallVector<std::uint64_t> numbers;
                for(Parameter const& parameter : parameters)
                    numbers.append({parameter.offset, parameter.bytes});
                return define(ConstantDataArray::get(m_module.getContext(), numbers), GlobalValue::PrivateLinkage, "");
            }

            GlobalVariable* define(Constant* value, GlobalValue::LinkageTypes linkage, StringRef name)
            {
                return new GlobalVariable{m_module, value->getType(), true, linkage, value, name};
            }

            Module& m_module;
            Function& m_placeholder;
            IRBuilder<> m_builder;
            SmallSetVector<Function*, 16> m_functions; //!< All that lead to the placeholder.
        };

        //! The loops' plugin would work on a copy that nothing uses.
        void removeUnusedCopies(Module& module)
        {
            auto const isUnused
                = [](Function const& function) { return function.hasLocalLinkage() && function.use_empty(); };
            while(any_of(module, isUnused))
                for(Function& function : make_early_inc_range(module))
                    if(isUnused(function))
                        function.eraseFromParent();
        }
    }

    std::vector<KernelEntry> describeKernels(Module const& device, Symbols const& symbols)
    {
        Functions const waiting = functionsThatMayWait(device);
        std::vector<KernelEntry> kernels;
        for(Function const& kernel : make_filter_range(device, isKernel))
            kernels.push_back(
                {readableName(kernel.getName()), symbols.betweenSides(kernel.getName()), waiting.contains(&kernel)});
        return kernels;
    }

    void keepUntilEntriesExist(Module& device)
    {
        auto const kernels = to_vector_of<Constant*>(make_pointer_range(make_filter_range(device, isKernel)));
        auto* const type = ArrayType::get(PointerType::getUnqual(device.getContext()), kernels.size());
        cast<GlobalVariable>(device.getOrInsertGlobal(listOfKernels, type))
            ->setInitializer(ConstantArray::get(type, kernels));
    }

    void addEntries(Module& module, ArrayRef<KernelEntry> kernels)
    {
        GlobalVariable* const list = module.getNamedGlobal(listOfKernels);
        Patterns patterns{module};
        for(auto const [position, entry] : enumerate(kernels))
            patterns.instantiate(
                *cast<Function>(list->getInitializer()->getOperand(static_cast<unsigned>(position))), entry);
        list->eraseFromParent();
        patterns.remove();
        removeUnusedCopies(module);
    }
}
