// SPDX-License-Identifier: MPL-2.0

#include "Versions.hpp"

#include "Butterflies.hpp"
#include "Frame.hpp"
#include "Kernel.hpp"
#include "Loop.hpp"
#include "Suitability.hpp"
#include "ThreadLoops.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include <string>

namespace alpaka::loops
{
    namespace
    {
        constexpr unsigned anyWidth = 0;

        //! A short row gains most from a known width. Each version adds to the time that a kernel takes to compile.
        constexpr unsigned widthsOfLines[] = {256, anyWidth};
        constexpr unsigned widthsOfRows[] = {16, 32, anyWidth};

        //! clang avoids 512-bit vectors on Intel's processors, where they slow down code that has only a few. Loops
        //! over threads are all vectors. The program's `-mprefer-vector-width` still holds.
        void preferWidestVectors(Function& function)
        {
            if(!function.hasFnAttribute("prefer-vector-width"))
                function.addFnAttr("prefer-vector-width", "512");
        }

        //! A copy of the thread's function, with the parameters of the block's.
        Function* copyThread(Kernel const& kernel)
        {
            auto* const type
                = FunctionType::get(kernel.thread->getReturnType(), kernel.block->getFunctionType()->params(), false);
            Function* const copy = Function::Create(type, Function::ExternalLinkage, "", kernel.thread->getParent());
            ValueToValueMapTy copies;
            copies[kernel.thread->getArg(0)] = copy->getArg(stateParameter);
            SmallVector<ReturnInst*> returns;
            CloneFunctionInto(copy, kernel.thread, copies, CloneFunctionChangeType::LocalChangesOnly, returns);
            Kernel::forgetIn(*copy);
            copy->setLinkage(Function::InternalLinkage);
            copy->removeFnAttr(Attribute::Memory);
            copy->removeFnAttr(Attribute::Convergent);
            copy->addFnAttr(versionKey);
            preferWidestVectors(*copy);
            return copy;
        }

        //! Makes all of a function but its local variables a body.
        Body bodyOf(Function& function)
        {
            removeUnreachableBlocks(function);
            BasicBlock& preheader = function.getEntryBlock();
            BasicBlock* const entry = preheader.splitBasicBlock(preheader.begin(), "thread");
            for(Instruction& instruction : make_early_inc_range(*entry))
                if(auto* const variable = dyn_cast<AllocaInst>(&instruction);
                   variable != nullptr && isa<Constant>(variable->getArraySize()))
                    variable->moveBefore(preheader, preheader.getTerminator()->getIterator());

            BasicBlock* const exit = BasicBlock::Create(function.getContext(), "block.end", &function);
            for(BasicBlock& block : function)
                if(auto* const last = dyn_cast_or_null<ReturnInst>(&block == exit ? nullptr : block.getTerminator()))
                {
                    IRBuilder<>{last}.CreateBr(exit);
                    last->eraseFromParent();
                }
            IRBuilder<>{exit}.CreateRetVoid();
            return {&preheader, entry, exit};
        }

        //! What `restrict` and `assume` say of one thread need not hold between two.
        void forgetWhatHoldsForOneThread(Function& function)
        {
            for(Instruction& instruction : make_early_inc_range(instructions(function)))
                if(isa<NoAliasScopeDeclInst, AssumeInst>(instruction))
                    instruction.eraseFromParent();
                else
                {
                    instruction.setMetadata(LLVMContext::MD_noalias, nullptr);
                    instruction.setMetadata(LLVMContext::MD_alias_scope, nullptr);
                    if(auto* const call = dyn_cast<CallInst>(&instruction); call != nullptr && call->isTailCall())
                        call->setTailCall(false); // It may now be given memory of this frame.
                }
        }

        class BlockDefinition
        {
        public:
            BlockDefinition(Kernel const& kernel, Optimiser const& optimiser)
                : m_kernel(kernel)
                , m_optimiser(optimiser)
                , m_block(*kernel.block)
                , m_builder(BasicBlock::Create(m_block.getContext(), "", &m_block))
                , m_hasRows(hasMarker(*kernel.thread, Marker::Row))
                , m_hasWarps(hasMarker(*kernel.thread, isWarpOperation))
            {
                m_block.setLinkage(Function::InternalLinkage);
            }

            void define()
            {
                if(Error problem = checkThread(m_kernel))
                    m_kernel.reportFibers("", std::move(problem));
                else
                    addVersions();
                m_builder.CreateRet(m_builder.getFalse());
            }

        private:
            void addVersions()
            {
                std::string widths;
                for(unsigned const width :
                    m_hasRows ? ArrayRef<unsigned>(widthsOfRows) : ArrayRef<unsigned>(widthsOfLines))
                    if(Error problem = addVersion(width); !problem && width == anyWidth)
                        m_kernel.reportLoops(m_hasWarps ? " in blocks of whole warps" : "");
                    else if(!problem)
                        widths += (widths.empty() ? "" : " or ") + std::to_string(width);
                    else if(width == anyWidth)
                        m_kernel.reportFibers(
                            widths.empty() ? "" : " unless a block's width is " + widths, std::move(problem));
                    else
                        consumeError(std::move(problem));
            }

            Error addVersion(unsigned width)
            {
                Function& version = *copyThread(m_kernel);
                version.setName(m_kernel.thread->getName() + ".width" + Twine{width});
                auto sharedBytes = makeLoops(version, width);
                if(!sharedBytes)
                {
                    m_optimiser.forget(version);
                    version.eraseFromParent();
                    return sharedBytes.takeError();
                }
                m_optimiser.simplify(version);
                allowUnrolling(version);
                callIf(suits(width, *sharedBytes), version);
                return Error::success();
            }

            //! Returns the bytes of the shared variables.
            Expected<std::uint64_t> makeLoops(Function& version, unsigned width) const
            {
                Body body = bodyOf(version);
                body.substitute(Marker::Width, [&](IRBuilder<>& builder) { return widthIn(version, width, builder); });
                body.substitute(
                    Marker::DynamicShared, [&](IRBuilder<>&) { return version.getArg(dynamicSharedParameter); });
                if(!m_hasRows)
                    body.substitute(
                        Marker::Column, [](IRBuilder<>& builder) { return createIndex(builder, Marker::Rank); });
                m_optimiser.foldConstants(version);

                body = bodyOf(version);
                forgetWhatHoldsForOneThread(version);
                auto const sharedBytes = allocateSharedVariables(body);
                if(Error problem = separateLocalVariables(body))
                    return problem;
                IRBuilder<> builder{body.preheader->getTerminator()};
                Value* const rows = m_hasRows ? inRange(version.getArg(rowsParameter)) : builder.getInt32(1);
                if(Error problem = runAllThreads(body, {widthIn(version, width, builder), rows, m_kernel.lanes}))
                    return problem;
                if(Error problem = checkFrameSize(version))
                    return problem;
                return sharedBytes;
            }

            //! The mask changes nothing, but shows that a line consists of whole warps.
            Value* widthIn(Function& version, unsigned width, IRBuilder<>& builder) const
            {
                if(width != anyWidth)
                    return builder.getInt32(width);
                Value* const given = inRange(version.getArg(widthParameter));
                return m_hasWarps && !m_hasRows ? builder.CreateAnd(given, ~(m_kernel.lanes - 1)) : given;
            }

            static Value* inRange(Argument* extent)
            {
                ConstantRange const range{APInt{32, 1}, APInt{32, maxBlockThreads + 1}};
                extent->addAttr(Attribute::get(extent->getContext(), Attribute::Range, range));
                extent->addAttr(Attribute::NoUndef);
                return extent;
            }

            //! Fibers take any other block, and report shared variables that do not fit.
            Value* suits(unsigned width, std::uint64_t sharedBytes)
            {
                Value* const given = m_block.getArg(widthParameter);
                Value* const rows = m_block.getArg(rowsParameter);
                Value* const capacity = m_block.getArg(sharedCapacityParameter);
                SmallVector<Value*> conditions{
                    m_builder.CreateICmpUGE(capacity, ConstantInt::get(capacity->getType(), sharedBytes))};
                if(width != anyWidth)
                    conditions.push_back(m_builder.CreateICmpEQ(given, m_builder.getInt32(width)));
                if(!hasMarker(*m_kernel.thread, isCut))
                    conditions.push_back(
                        m_builder.CreateICmpUGE(given, m_builder.getInt32(m_kernel.minWidthWithoutCut)));
                if(!m_hasRows)
                    conditions.push_back(m_builder.CreateICmpEQ(rows, m_builder.getInt32(1)));
                if(m_hasWarps)
                    conditions.push_back(m_builder.CreateIsNull(
                        m_builder.CreateAnd(m_builder.CreateMul(given, rows), m_kernel.lanes - 1)));
                return m_builder.CreateAnd(conditions);
            }

            void callIf(Value* condition, Function& version)
            {
                BasicBlock* const taken = BasicBlock::Create(m_block.getContext(), "", &m_block);
                BasicBlock* const other = BasicBlock::Create(m_block.getContext(), "", &m_block);
                m_builder.CreateCondBr(condition, taken, other);
                m_builder.SetInsertPoint(taken);
                m_builder.CreateCall(&version, to_vector_of<Value*>(make_pointer_range(m_block.args())));
                m_builder.CreateRet(m_builder.getTrue());
                m_builder.SetInsertPoint(other);
            }

            Kernel const& m_kernel;
            Optimiser const& m_optimiser;
            Function& m_block;
            IRBuilder<> m_builder;
            bool m_hasRows; //!< A kernel that never asks for its row gets loops only for blocks of one.
            bool m_hasWarps;
        };
    }

    void defineBlocks(Module& module, Optimiser const& optimiser)
    {
        SmallVector<Kernel> kernels;
        for(Function& function : module)
            if(auto const kernel = Kernel::recordedIn(function))
                kernels.push_back(*kernel);
        for(Kernel const& kernel : kernels)
        {
            if(kernel.block != nullptr)
                BlockDefinition{kernel, optimiser}.define();
            optimiser.forget(*kernel.thread);
            kernel.thread->eraseFromParent();
        }
    }
}
