// SPDX-License-Identifier: MPL-2.0

#include "Engine.hpp"

#include <gnu/lib-names.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/WithColor.h>

#include <cstdlib>
#include <string>

namespace alpaka::lowering
{
    namespace
    {
        bool hasRefused = false;

        struct Place
        {
            StringRef file;
            unsigned line = 0;
            unsigned column = 0;
        };

        //! Code that was inlined from our headers counts as the program's call.
        Place placeOf(DILocation const* location)
        {
            if(location == nullptr)
                return {};
            if(location->getInlinedAt() != nullptr && location->getFilename().contains("alpaka/dialect/"))
                return placeOf(location->getInlinedAt());
            return {location->getFilename(), location->getLine(), location->getColumn()};
        }
    }

    CallInst* callEngine(IRBuilder<>& builder, StringRef name, Type* result, ArrayRef<Value*> arguments)
    {
        auto const parameters = to_vector(map_range(arguments, [](Value* argument) { return argument->getType(); }));
        Module& module = *builder.GetInsertBlock()->getModule();
        CallInst* const call = builder.CreateCall(
            module.getOrInsertFunction(name, FunctionType::get(result, parameters, false)), arguments);
        // A call that may be inlined must have a place.
        if(DISubprogram* const scope = call->getFunction()->getSubprogram(); scope != nullptr && !call->getDebugLoc())
            call->setDebugLoc(DILocation::get(call->getContext(), scope->getLine(), 0, scope));
        return call;
    }

    StringRef calleeOf(Instruction const& instruction)
    {
        auto const* const call = dyn_cast<CallBase>(&instruction);
        return call != nullptr && call->getCalledFunction() != nullptr ? call->getCalledFunction()->getName() : "";
    }

    bool isNative(Function const& declaration)
    {
        static auto cLibrary = sys::DynamicLibrary::getPermanentLibrary(LIBM_SO); // It brings libc along.
        StringRef const name = declaration.getName();
        return declaration.isIntrinsic() || name.starts_with("alpaka") || name.starts_with("_ZN6alpaka6detail7dialect")
            || name.starts_with("__") || cLibrary.getAddressOfSymbol(name.str().c_str()) != nullptr;
    }

    Value* siteOf(IRBuilder<>& builder)
    {
        auto const [file, line, column] = placeOf(builder.getCurrentDebugLocation().get());
        Constant* const site = ConstantStruct::getAnon(
            {builder.CreateGlobalString(file), builder.getInt32(line), builder.getInt32(column)});
        Module& module = *builder.GetInsertBlock()->getModule();
        return new GlobalVariable{module, site->getType(), true, GlobalValue::PrivateLinkage, site, "site"};
    }

    void refuse(Instruction const& instruction, Twine const& reason)
    {
        auto const [file, line, column] = placeOf(instruction.getDebugLoc().get());
        WithColor::error(errs(), (file + ":" + Twine{line} + ":" + Twine{column}).str()) << reason << '\n';
        hasRefused = true;
    }

    void stopIfRefused()
    {
        if(hasRefused)
            std::_Exit(EXIT_FAILURE); // clang would go on to optimise what is left.
    }
}
