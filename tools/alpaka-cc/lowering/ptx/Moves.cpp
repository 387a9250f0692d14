// SPDX-License-Identifier: MPL-2.0

//! \file
//! PTX's moves, comparisons and selections.

#include "Operation.hpp"

namespace alpaka::lowering::ptx
{
    namespace
    {
        //! A list on either side stands for the parts of the other, from the lowest up.
        void move(Operation& op)
        {
            IRBuilder<>& builder = op.builder;
            auto const& targets = op.operand(0).parts;
            auto const& sources = op.operand(1).parts;
            if(targets.empty() && sources.empty())
                return op.out(op.in(1));

            unsigned const bits = op.type.bits / static_cast<unsigned>(std::max(targets.size(), sources.size()));
            if(bits < 8 || op.type.letter != 'b')
                return op.require(false);
            Value* whole = sources.empty() ? op.in(1) : builder.getIntN(op.type.bits, 0);
            for(auto const [i, source] : enumerate(sources))
                whole = builder.CreateOr(
                    whole,
                    builder.CreateShl(builder.CreateZExt(op.read(source, {'b', bits}), whole->getType()), i * bits));
            for(auto const [i, target] : enumerate(targets))
                op.write(target, builder.CreateTrunc(builder.CreateLShr(whole, i * bits), builder.getIntNTy(bits)));
            if(targets.empty())
                op.out(whole);
        }

        struct Relation
        {
            StringLiteral suffix;
            CmpInst::Predicate forSigned;
            CmpInst::Predicate forUnsigned;
            CmpInst::Predicate forReals;
        };

        constexpr auto noRelation = CmpInst::BAD_ICMP_PREDICATE;
        constexpr Relation relations[]
            = {{"eq", CmpInst::ICMP_EQ, CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ},
               {"ne", CmpInst::ICMP_NE, CmpInst::ICMP_NE, CmpInst::FCMP_ONE},
               {"lt", CmpInst::ICMP_SLT, CmpInst::ICMP_ULT, CmpInst::FCMP_OLT},
               {"le", CmpInst::ICMP_SLE, CmpInst::ICMP_ULE, CmpInst::FCMP_OLE},
               {"gt", CmpInst::ICMP_SGT, CmpInst::ICMP_UGT, CmpInst::FCMP_OGT},
               {"ge", CmpInst::ICMP_SGE, CmpInst::ICMP_UGE, CmpInst::FCMP_OGE},
               {"lo", noRelation, CmpInst::ICMP_ULT, noRelation},
               {"ls", noRelation, CmpInst::ICMP_ULE, noRelation},
               {"hi", noRelation, CmpInst::ICMP_UGT, noRelation},
               {"hs", noRelation, CmpInst::ICMP_UGE, noRelation},
               {"equ", noRelation, noRelation, CmpInst::FCMP_UEQ},
               {"neu", noRelation, noRelation, CmpInst::FCMP_UNE},
               {"ltu", noRelation, noRelation, CmpInst::FCMP_ULT},
               {"leu", noRelation, noRelation, CmpInst::FCMP_ULE},
               {"gtu", noRelation, noRelation, CmpInst::FCMP_UGT},
               {"geu", noRelation, noRelation, CmpInst::FCMP_UGE},
               {"num", noRelation, noRelation, CmpInst::FCMP_ORD},
               {"nan", noRelation, noRelation, CmpInst::FCMP_UNO}};

        //! Returns the result, and that of the opposite relation. Both may be combined with a further predicate.
        std::pair<Value*, Value*> compare(Operation& op)
        {
            IRBuilder<>& builder = op.builder;
            DataType const type = op.types.back();
            auto relation = noRelation;
            for(auto const& [suffix, forSigned, forUnsigned, forReals] : relations)
                if(op.take(suffix))
                    relation = type.isReal() ? forReals : type.isSigned() ? forSigned : forUnsigned;
            op.require(relation != noRelation);
            Value* const holds
                = relation != noRelation ? builder.CreateCmp(relation, op.in(1), op.in(2)) : builder.getFalse();

            StringRef const logic = op.takeAny({"and", "or", "xor"});
            auto const kind = logic == "and" ? Instruction::And : logic == "or" ? Instruction::Or : Instruction::Xor;
            Value* const further = logic.empty() ? builder.getFalse() : op.in(3, predicate);
            return {
                builder.CreateBinOp(kind, holds, further),
                builder.CreateBinOp(kind, builder.CreateNot(holds), further)};
        }

        void setPredicate(Operation& op)
        {
            auto const [holds, fails] = compare(op);
            op.outPair(holds, fails);
        }

        void setNumber(Operation& op)
        {
            Value* const holds = compare(op).first;
            Type* const type = op.typeOf(op.type);
            op.out(op.type.isReal() ? op.builder.CreateUIToFP(holds, type) : op.builder.CreateSExt(holds, type));
        }

        void selectBySign(Operation& op)
        {
            Value* const sign = op.in(3);
            auto const relation = op.types.back().isReal() ? CmpInst::FCMP_OGE : CmpInst::ICMP_SGE;
            Value* const isFirst = op.builder.CreateCmp(relation, sign, Constant::getNullValue(sign->getType()));
            op.out(op.builder.CreateSelect(isFirst, op.in(1, op.type), op.in(2, op.type)));
        }
    }

    ArrayRef<Translation> moveTranslations()
    {
        static constexpr Translation translations[]
            = {{"mov", "bsufp", move},
               {"setp", "bsuf", setPredicate},
               {"set", "bsuf", setNumber},
               {"selp",
                "bsuf",
                [](Operation& op) { op.out(op.builder.CreateSelect(op.in(3, predicate), op.in(1), op.in(2))); }},
               {"slct", "bsuf", selectBySign}};
        return translations;
    }
}
