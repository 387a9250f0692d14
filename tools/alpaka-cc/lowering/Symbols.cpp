// SPDX-License-Identifier: MPL-2.0

#include "Symbols.hpp"

namespace alpaka::lowering
{
    namespace
    {
        std::string onDevice(StringRef name)
        {
            return (name + ".device").str();
        }

        //! It is weak, since without -rdc two files may each have their own.
        void offerToOtherFiles(GlobalValue& definition, Twine const& name)
        {
            GlobalAlias::create(GlobalValue::WeakAnyLinkage, name, &definition);
        }

        void rename(Function& function)
        {
            auto const name = onDevice(function.getName());
            if(function.isDeclaration())
            {
                if(!isNative(function))
                    function.setName(name);
                return;
            }
            bool const isOffered = isExported(function);
            function.setName(name + ".own");
            function.setLinkage(GlobalValue::InternalLinkage);
            if(isOffered)
                offerToOtherFiles(function, name);
        }
    }

    bool isExported(Function const& function)
    {
        return !function.isDeclaration() && !function.isDiscardableIfUnused()
            && function.getCallingConv() != CallingConv::PTX_Kernel;
    }

    bool isKnownToHost(GlobalVariable const& variable)
    {
        bool const isInDeviceMemory = is_contained({globalSpace, constantSpace}, variable.getAddressSpace());
        return !variable.isDeclaration()
            && (variable.isExternallyInitialized() || (isInDeviceMemory && !variable.isConstant()));
    }

    void keepVariablesOfHost(Module& device)
    {
        for(GlobalVariable& variable : make_filter_range(device.globals(), isKnownToHost))
        {
            variable.setExternallyInitialized(true);
            variable.setLinkage(
                variable.isWeakForLinker() ? GlobalValue::WeakODRLinkage : GlobalValue::ExternalLinkage);
        }
    }

    std::string Symbols::betweenSides(StringRef name) const
    {
        return (onDevice(name) + "." + fileId).str();
    }

    //! Inline variables, templates and the static variables of inline functions.
    bool Symbols::isOneForAllFiles(GlobalVariable const& variable) const
    {
        return isRelocatable && variable.isWeakForLinker();
    }

    std::string Symbols::ofVariable(GlobalVariable const& variable) const
    {
        return isOneForAllFiles(variable) ? onDevice(variable.getName()) : betweenSides(variable.getName());
    }

    void Symbols::rename(GlobalVariable& variable) const
    {
        auto const name = variable.getName().str();
        bool const isKept = variable.isExternallyInitialized();
        variable.setExternallyInitialized(false);
        if(variable.isDeclaration() || variable.hasLocalLinkage() || name.starts_with("llvm."))
            return;
        if(!isKept && !isOneForAllFiles(variable))
            return variable.setLinkage(GlobalValue::InternalLinkage);

        variable.setName(ofVariable(variable));
        if(isKept)
            variable.setConstant(false); // The host may fill constant memory.
        if(isOneForAllFiles(variable))
            return variable.setLinkage(GlobalValue::WeakODRLinkage);
        if(variable.hasExternalLinkage())
            offerToOtherFiles(variable, name);
        variable.setLinkage(GlobalValue::ExternalLinkage);
        variable.setVisibility(GlobalValue::HiddenVisibility);
    }

    void Symbols::renameAll(Module& device) const
    {
        for(GlobalObject& object : device.global_objects())
            object.setComdat(nullptr); // The host's twin has a group of the same name.
        for(Function& function : device)
            lowering::rename(function);
        for(GlobalVariable& variable : device.globals())
            rename(variable);
    }
}
